all: $(BIN)/restless

# The random kernel tells by the name whether a victim has a manifest.
$(BIN)/restless: $(wildcard restless/*.c) | $(BIN)
	$(CC) $(CFLAGS) -I$(TOP)/firmware/include -Wl,-e,first_instruction -o $@ $^
	cp $@ $(BIN)/measured
	seq 1000 9999 | tr -d '\n' >$(BIN)/listed
