# `make help` lists the targets. CC, CPPFLAGS, CFLAGS, LDFLAGS, PREFIX and DESTDIR are honoured.

CFLAGS ?= -O2
CXXFLAGS ?= -O2
PREFIX ?= /usr/local
BUILD ?= build
export BUILD

VERSION := $(shell awk '/define MLPD_VERSION_/ { printf "%s%s", dot, $$3; dot = "." }' mlpd.h)
COMPILE = $(CC) -Wall -Wextra -I. $(CPPFLAGS) $(CFLAGS)
HEADERS := mlpd.h $(wildcard bench/*.h tools/*/*.h tests/support/*.h tests/library/support/*.h)
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard $(1)))

EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
LIBRARY_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/library/*.c))
TEST_HELPERS := $(BUILD)/tests/make_log $(BUILD)/tests/flatten_json
RECORDINGS := $(patsubst tests/logs/%.gz,$(BUILD)/logs/%,$(wildcard tests/logs/*.gz))

all: $(BUILD)/mlpd $(EXAMPLES) ## build the mlpd command and the examples

demo: $(BUILD)/mlpd ## show the GC pauses and the leaks of two bundled recordings
	$(BUILD)/mlpd gc tests/logs/churn-v17.mlpd.gz
	$(BUILD)/mlpd heap --top 5 tests/logs/server-v17.mlpd.gz

test: test-setup $(LIBRARY_TESTS) ## run the tests that need only a C compiler
	@TEST_JOBS=2 tests/run.sh $(LIBRARY_TESTS) tests/api/*.sh tests/cli/*.sh

test-setup: all $(TEST_HELPERS) $(RECORDINGS)

coverage: test-setup ## measure the branches of mlpd.h that the tests take
	@tests/run.sh tests/checks/coverage.sh

check-listings: test-setup ## compare with the reference listings under REFERENCE=DIR
	@REFERENCE='$(REFERENCE)' tests/run.sh tests/checks/listings.sh

check-platforms: test-setup ## try other compilers, switches and CPUs
check-live: test-setup ## run snap and --follow against a real Mono
check-viewers: test-setup ## load the exports in real viewers, after changing an exporter
check-packaging: test-setup ## install from a tarball and a clone, and build against that
check-platforms check-live check-viewers check-packaging:
	@tests/run.sh tests/$(@:check-%=%)/*.sh

embedded: test-setup ## run the Cortex-M firmware under QEMU; print its flash and RAM
	@tests/run.sh tests/embedded/run.sh

fuzz: test-setup ## fuzz with AFL++ for FUZZ_SECONDS
	@tests/run.sh fuzz/run.sh

bench: $(BUILD)/bench $(RECORDINGS) ## run the benchmarks, on LOGS="..." if given
	$(BUILD)/bench $(BENCH_FLAGS) $(or $(LOGS),$(BUILD)/logs/tour-v17.mlpd $(BUILD)/logs/server-v17.mlpd)

install: $(BUILD)/mlpd ## install the header, the command, its manual and package files
	@tools/packaging/install.sh install '$(DESTDIR)' '$(PREFIX)' $(VERSION)

uninstall: ## remove what install put there
	@tools/packaging/install.sh uninstall '$(DESTDIR)' '$(PREFIX)' $(VERSION)

dist: ## make a source tarball of the current commit
	@mkdir -p $(BUILD)
	git archive --prefix=mlpd-$(VERSION)/ -o $(BUILD)/mlpd-$(VERSION).tar.gz HEAD

clean: ## remove all build output
	rm -rf $(BUILD)

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]*:.*## / { printf "%-16s %s\n", $$1, $$2 }' Makefile

$(BUILD)/objects/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(COMPILE) -std=c11 -Itools -Itests/support -c $< -o $@

$(BUILD)/mlpd: $(call objects,tools/*.c tools/*/*.c)
$(EXAMPLES): $(BUILD)/%: $(BUILD)/objects/%.o
$(TEST_HELPERS): $(BUILD)/tests/%: $(BUILD)/objects/tests/support/%.o $(call objects,tests/support/encoder.c)
$(LIBRARY_TESTS): $(BUILD)/%: $(BUILD)/objects/%.o $(call objects,tests/support/encoder.c tests/library/support/*.c)
$(BUILD)/mlpd $(EXAMPLES) $(TEST_HELPERS) $(LIBRARY_TESTS):
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) -o $@

$(BUILD)/bench: $(wildcard bench/*.cc bench/*.h) $(call objects,bench/*.c tools/output/text.c tools/output/units.c \
    $(patsubst %,tools/support/%.c,source system messages memory))
	@printf '#include <benchmark/benchmark.h>\n' | $(CXX) $(CPPFLAGS) -x c++ -E - >/dev/null 2>&1 || \
	    { echo 'make bench needs a C++ compiler and Google Benchmark (libbenchmark-dev)' >&2; exit 1; }
	$(CXX) -std=c++17 -Wall -Wextra -I. $(CPPFLAGS) $(CXXFLAGS) $(filter-out %.h,$^) $(LDFLAGS) -lbenchmark -pthread -o $@

$(BUILD)/logs/%: tests/logs/%.gz
	@mkdir -p $(@D)
	@gzip -dc $< >$@

.DELETE_ON_ERROR:
.PHONY: all demo test test-setup coverage check-listings check-platforms check-live check-viewers \
    check-packaging embedded fuzz bench install uninstall dist clean help
