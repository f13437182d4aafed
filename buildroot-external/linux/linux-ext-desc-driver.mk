################################################################################
#
# desc-driver, as a part of Linux
#
################################################################################

LINUX_EXTENSIONS += desc-driver

ifeq ($(BR2_LINUX_KERNEL_EXT_DESC_DRIVER),y)
# The board's configuration is laid over this one, for which Buildroot has no
# option.
# check-package TypoInPackageVariable
LINUX_KCONFIG_DEFCONFIG = tinyconfig
# check-package TypoInPackageVariable
LINUX_POST_INSTALL_IMAGES_HOOKS += DESC_DRIVER_INSTALL_HEADERS
endif

define DESC_DRIVER_PREPARE_KERNEL
	cd $(BR2_EXTERNAL_DESC_PATH)/.. && while IFS=: read -r from to; do \
		mkdir -p $(LINUX_DIR)/$$to && cp -r $$from/. $(LINUX_DIR)/$$to || exit; \
	done <kernel/grafts
endef
