all: $(BIN)/calls

$(BIN)/calls: $(wildcard calls/*.c) | $(BIN)
	$(CC) $(CFLAGS) -I$(TOP)/firmware/include -iquote $(TOP)/firmware/manager -o $@ $^
