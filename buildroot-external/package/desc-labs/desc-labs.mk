################################################################################
#
# desc-labs
#
################################################################################

DESC_LABS_LICENSE = BSD-2-Clause, ISC (libsodium)
DESC_LABS_PATCH_DEPENDENCIES = libsodium
DESC_LABS_FOLDERS = $(dir $(wildcard $(BR2_EXTERNAL_DESC_PATH)/../labs/*/lab.json))

define DESC_LABS_BUILD_CMDS
	$(foreach lab,$(DESC_LABS_FOLDERS), \
		$(TARGET_MAKE_ENV) $(MAKE) -C $(lab) victims \
			CROSS_COMPILE=$(TARGET_CROSS) SODIUM_SOURCE=$(LIBSODIUM_DIR) \
			OUT=$(@D)/$(notdir $(lab:/=))
	)
endef

define DESC_LABS_INSTALL_TARGET_CMDS
	cd $(@D) && for folder in */root/lab; do \
		$(INSTALL) -D -m 0755 -t $(TARGET_DIR)/usr/lib/desc/labs/$${folder%%/*} \
			$$folder/* || exit; \
	done
endef

$(eval $(generic-package))
