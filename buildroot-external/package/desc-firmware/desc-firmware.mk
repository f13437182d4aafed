################################################################################
#
# desc-firmware
#
################################################################################

DESC_FIRMWARE_LICENSE = BSD-2-Clause, ISC (libsodium)
DESC_FIRMWARE_INSTALL_TARGET = NO
DESC_FIRMWARE_INSTALL_IMAGES = YES

# Only their sources are used.
DESC_FIRMWARE_PATCH_DEPENDENCIES = libsodium opensbi

DESC_FIRMWARE_ENV = $(TARGET_MAKE_ENV) CROSS_COMPILE=$(TARGET_CROSS)

define DESC_FIRMWARE_BUILD_CMDS
	cd $(BR2_EXTERNAL_DESC_PATH)/.. && $(DESC_FIRMWARE_ENV) OUT=$(@D)/libraries \
		firmware/build-libraries $(OPENSBI_DIR) $(LIBSODIUM_DIR)
	$(DESC_FIRMWARE_ENV) $(MAKE) -C $(BR2_EXTERNAL_DESC_PATH)/../firmware \
		OUT=$(@D) LIBRARIES=$(@D)/libraries
endef

define DESC_FIRMWARE_INSTALL_IMAGES_CMDS
	$(INSTALL) -m 0644 $(@D)/firmware.bin $(@D)/firmware.elf $(BINARIES_DIR)
endef

$(eval $(generic-package))
