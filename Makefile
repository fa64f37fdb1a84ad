CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra
BUILD := build

TOOL_SOURCES := $(wildcard tools/*.c tools/*/*.c)
TOOL_OBJECTS := $(TOOL_SOURCES:%.c=$(BUILD)/objects/%.o)
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))

all: $(BUILD)/mlpd $(EXAMPLES)

$(BUILD)/mlpd: $(TOOL_OBJECTS)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) -o $@

$(BUILD)/objects/%.o: %.c mlpd.h $(wildcard tools/*/*.h)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -I. -Itools $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/examples/%: examples/%.c mlpd.h
	@mkdir -p $(@D)
	$(CC) -std=c99 $(WARNINGS) -I. $(CPPFLAGS) $(CFLAGS) $< $(LDFLAGS) -o $@

LOGS_INFLATED := $(patsubst tests/logs/%.gz,$(BUILD)/logs/%,$(wildcard tests/logs/*.gz))
TEST_HELPERS := $(BUILD)/tests/make_log $(BUILD)/tests/flatten_json

$(BUILD)/logs/%: tests/logs/%.gz
	@mkdir -p $(@D)
	@gzip -dc $< >$@

$(TEST_HELPERS): $(BUILD)/tests/%: tests/support/%.c tests/support/encoder.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $^ $(LDFLAGS) -o $@

test-setup: all $(TEST_HELPERS) $(LOGS_INFLATED)

test: test-setup
	@BUILD=$(BUILD) tests/run.sh tests/cli/*.sh
