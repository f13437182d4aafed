################################################################################
#
# desc-driver
#
################################################################################

# It is built into the kernel, by linux/linux-ext-desc-driver.mk.
DESC_DRIVER_LICENSE = GPL-2.0
DESC_DRIVER_INSTALL_TARGET = NO

# What students' modules are compiled against.
define DESC_DRIVER_INSTALL_HEADERS
	rm -rf $(BINARIES_DIR)/headers
	cd $(LINUX_DIR) && $(BR2_EXTERNAL_DESC_PATH)/../kernel/install-headers \
		$(LINUX_DIR) $(BINARIES_DIR)
endef

$(eval $(generic-package))
