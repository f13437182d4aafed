################################################################################
#
# desc-runner
#
################################################################################

DESC_RUNNER_LICENSE = BSD-2-Clause

define DESC_RUNNER_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(BR2_EXTERNAL_DESC_PATH)/../kernel \
		CROSS_COMPILE=$(TARGET_CROSS) OUT=$(@D)
endef

define DESC_RUNNER_INSTALL_TARGET_CMDS
	$(INSTALL) -D -m 0755 $(@D)/init $(TARGET_DIR)/init
	$(INSTALL) -D -m 0755 $(@D)/usr/bin/desc-run $(TARGET_DIR)/usr/bin/desc-run
endef

$(eval $(generic-package))
