# `make help` lists the targets. CC, CPPFLAGS, CFLAGS, LDFLAGS, PREFIX and DESTDIR are honoured.

CFLAGS ?= -O2
CXXFLAGS ?= -O2
PREFIX ?= /usr/local
BUILD ?= build
export BUILD

VERSION := $(shell awk '/define MLPD_VERSION_/ { printf "%s%s", dot, $$3; dot = "." }' mlpd.h)
COMPILE = $(CC) -Wall -Wextra $(CPPFLAGS) -I. $(CFLAGS)
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $(1)))

ifneq ($(filter %-mingw32 %-windows-gnu,$(shell $(CC) -dumpmachine 2>/dev/null)),)
EXE := .exe
SYSTEM_LIBRARIES := -lws2_32 -liphlpapi
endif

# A first demo or test is mostly compiling. Other goals, such as clean and bench, must run alone.
ifeq ($(filter-out demo test,$(or $(MAKECMDGOALS),all)),)
MAKEFLAGS += -j2
endif

COMMAND := $(BUILD)/mlpd$(EXE)
EXAMPLES := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard examples/*.c))
LIBRARY_TESTS := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/library/*.c))
ANALYSIS_TESTS := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/analyses/*.c))
TEST_SCRIPTS := tests/api/*.sh tests/cli/*.sh
TEST_HELPERS := $(BUILD)/tests/make_log$(EXE) $(BUILD)/tests/flatten_json$(EXE)
RECORDINGS := $(patsubst tests/%.gz,$(BUILD)/%,$(wildcard tests/logs/*.gz tests/cases/*.gz))

all: $(COMMAND) $(EXAMPLES) ## build the mlpd command and the examples

demo: $(COMMAND) ## show the GC pauses and the leaks of bundled recordings, and write a page
	$(COMMAND) gc tests/logs/churn-v17.mlpd.gz
	$(COMMAND) heap --top 5 tests/logs/server-v17.mlpd.gz
	$(COMMAND) report tests/cases/web-heap.mlpd.gz -o $(BUILD)/report.html
	@echo "Open $(BUILD)/report.html in a browser."

test: test-setup $(LIBRARY_TESTS) $(ANALYSIS_TESTS) ## run the tests that need only a C compiler
	@TEST_JOBS=2 TEST_SECONDS=$${TEST_SECONDS:-300} tests/run.sh $(LIBRARY_TESTS) $(ANALYSIS_TESTS) $(TEST_SCRIPTS)

test-setup: all $(TEST_HELPERS) $(RECORDINGS)

coverage: test-setup ## measure the branches of mlpd.h and tools/ that the tests take
	@tests/run.sh tests/checks/coverage_*.sh

check-listings: test-setup ## compare with the reference listings under REFERENCE=DIR
	@REFERENCE='$(REFERENCE)' tests/run.sh tests/checks/listings.sh

check-platforms: test-setup ## try other compilers, switches and CPUs
check-live: test-setup ## run snap and --follow against a real Mono
check-viewers: test-setup ## load the exports in real viewers, after changing an exporter
check-packaging: test-setup ## install from a tarball and a clone, and build against that
check-page: test-setup ## drive the pages of `mlpd report` in Chromium and Firefox
check-platforms check-live check-viewers check-packaging check-page:
	@tests/run.sh tests/$(@:check-%=%)/*.sh

embedded: test-setup ## run the firmware on Cortex-M, RISC-V and AVR; print its costs
	@tests/run.sh tests/embedded/*.sh

fuzz: test-setup ## fuzz with AFL++ for FUZZ_SECONDS
	@tests/run.sh fuzz/run.sh

include bench/bench.mk

install: $(COMMAND) ## install the header, the command, its manual and package files
	@tools/packaging/install.sh install '$(DESTDIR)' '$(PREFIX)' $(VERSION)

uninstall: ## remove what install put there
	@tools/packaging/install.sh uninstall '$(DESTDIR)' '$(PREFIX)' $(VERSION)

dist: ## make a source tarball of the current commit
	@mkdir -p $(BUILD)
	git archive --prefix=mlpd-$(VERSION)/ -o $(BUILD)/mlpd-$(VERSION).tar.gz HEAD

clean: ## remove all build output
	rm -rf $(BUILD)

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]*:.*## / { printf "%-16s %s\n", $$1, $$2 }' Makefile bench/bench.mk

# Everything depends on this file, which is rewritten whenever the compilers or their flags change.
FLAGS_USED := $(subst ','\'',$(COMPILE) $(LDFLAGS) $(CXX) $(CXXFLAGS))
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@printf '%s\n' '$(FLAGS_USED)' | cmp -s - $@ || printf '%s\n' '$(FLAGS_USED)' >$@

$(BUILD)/objects/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -std=c11 -Itools -Itests/support -MMD -MP -c $< -o $@

# Each example compiles the whole library, which with sanitizers is slow unless this is -O0.
$(BUILD)/objects/examples/%.o: COMPILE += $(EXAMPLE_CFLAGS)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)

# For the lint and check-page only.
node-packages: $(BUILD)/node/installed
$(BUILD)/node/installed: .ci/package.json
	@mkdir -p $(@D)
	cp $< $(@D)
	npm install --prefix $(@D) --silent --ignore-scripts --no-audit --no-fund
	@touch $@

$(BUILD)/generated/page.c: $(wildcard tools/page/*)
	@mkdir -p $(@D)
	sh tools/page/embed.sh >$@

$(COMMAND): $(call objects,tools/*.c tools/*/*.c) $(BUILD)/generated/page.c
$(EXAMPLES): $(BUILD)/%$(EXE): $(BUILD)/objects/%.o
$(TEST_HELPERS): $(BUILD)/tests/%$(EXE): $(BUILD)/objects/tests/support/%.o $(call objects,tests/support/encoder.c)
$(LIBRARY_TESTS): $(BUILD)/%$(EXE): $(BUILD)/objects/%.o $(call objects,tests/support/encoder.c tests/library/support/*.c)
$(ANALYSIS_TESTS): $(BUILD)/%$(EXE): $(BUILD)/objects/%.o $(call objects,tests/analyses/support/*.c tests/library/support/check.c tests/support/encoder.c \
    tools/input/decoder.c tools/input/clock.c $(patsubst %,tools/%/*.c,base model metadata gc heap profile activity formats)) $(BUILD)/generated/page.c
$(COMMAND) $(EXAMPLES) $(TEST_HELPERS) $(LIBRARY_TESTS) $(ANALYSIS_TESTS):
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) $(SYSTEM_LIBRARIES) -o $@

$(RECORDINGS): $(BUILD)/%: tests/%.gz
	@mkdir -p $(@D)
	@gzip -dc $< >$@

.DELETE_ON_ERROR:
.PHONY: all demo test test-setup coverage check-listings check-platforms check-live check-viewers \
    check-packaging check-page node-packages embedded fuzz bench install uninstall dist clean help FORCE
