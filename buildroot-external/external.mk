# The packages are built from the checkout that this tree lies in.
include $(sort $(wildcard $(BR2_EXTERNAL_DESC_PATH)/package/*/*.mk))
