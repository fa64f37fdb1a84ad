# The benchmarks' part of the Makefile.

BENCH := $(BUILD)/benchmarks
BENCH_FLAGS ?= --benchmark_min_time=0.1
ROUNDS ?= 15
GENERATED_LOGS := $(BENCH)/alloc.mlpd $(BENCH)/calls.mlpd $(BENCH)/heap.mlpd
BENCH_LOGS = $(or $(LOGS),$(GENERATED_LOGS))
BASELINE_COMPILERS := $(or $(strip $(foreach cc,gcc clang,$(if $(shell command -v $(cc)),$(cc)))),cc)

bench: $(BENCH)/race $(if $(LOGS),,$(GENERATED_LOGS)) ## run the benchmarks, on LOGS="..." if given
	@if printf '#include <benchmark/benchmark.h>\n' | $(CXX) $(CPPFLAGS) -x c++ -E - >/dev/null 2>&1; \
	then $(MAKE) --no-print-directory bench-suite; \
	else echo 'bench-suite is skipped: it needs a C++ compiler and Google Benchmark'; fi
	$(BENCH)/race $(ROUNDS) $(BENCH_LOGS)

bench-ratios: $(BENCH)/race $(if $(LOGS),,$(GENERATED_LOGS)) ## only their last table
	$(BENCH)/race $(ROUNDS) $(BENCH_LOGS)

bench-suite: $(BENCH)/suite $(if $(LOGS),,$(GENERATED_LOGS))
	$(BENCH)/suite $(BENCH_FLAGS) $(BENCH_LOGS)

bench-compare: $(BENCH)/compare $(if $(LOGS),,$(GENERATED_LOGS)) ## time mlpd.h against BASE=REV|FILE; COUNT=1 counts instructions
	$(if $(COUNT),bench/count.sh $(BENCH)/compare,$(BENCH)/compare $(ROUNDS)) $(BENCH_LOGS)

$(GENERATED_LOGS): $(BENCH)/%.mlpd: $(BENCH)/generate
	$< $* >$@

# Rewritten only when it changes.
$(BENCH)/base/mlpd.h: FORCE
	@mkdir -p $(@D)
	@[ -n '$(BASE)' ] || { echo 'say BASE=REV or BASE=FILE' >&2; exit 1; }
	@if [ -f '$(BASE)' ]; then cat '$(BASE)'; else git show '$(BASE):mlpd.h'; fi >$@.new
	@cmp -s $@.new $@ || mv $@.new $@

BENCH_OBJECTS := $(BUILD)/objects/bench
AS_CONTESTANT = -std=c11 -DCONTESTANT='"$(1)"' -MMD -MP -c $< -o $@

# The baseline is built as it runs best, whatever the flags that are being tried on the header.
$(BASELINE_COMPILERS:%=$(BENCH_OBJECTS)/baseline-%.o): $(BENCH_OBJECTS)/baseline-%.o: bench/baseline.c
	@mkdir -p $(@D)
	$* -O2 -falign-functions=64 $(call AS_CONTESTANT,$*)

$(BENCH_OBJECTS)/this.o: bench/contestant.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -DHAS_BATCHES $(call AS_CONTESTANT,this)

$(BENCH_OBJECTS)/base.o: bench/contestant.c $(BUILD)/flags $(BENCH)/base/mlpd.h
	@mkdir -p $(@D)
	$(CC) -I$(BENCH)/base $(CPPFLAGS) $(CFLAGS) $(call AS_CONTESTANT,base)

# Other people's varint decoders, where they are installed.
PROTOBUF = $(shell pkg-config --libs protobuf-lite 2>/dev/null)
LLVM = $(lastword $(dir $(wildcard /usr/lib/llvm-*/include/llvm/Support/LEB128.h)))
PEER_FLAGS = $(if $(PROTOBUF),-DHAS_PROTOBUF) $(if $(LLVM),-DHAS_LLVM -isystem $(LLVM:%/llvm/Support/=%))

$(BENCH_OBJECTS)/%.o: bench/%.cc $(BUILD)/flags
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Wall -Wextra $(CPPFLAGS) -I. $(PEER_FLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BENCH)/generate: $(call objects,bench/generate.c)
$(BENCH)/race: $(BASELINE_COMPILERS:%=$(BENCH_OBJECTS)/baseline-%.o) $(BENCH_OBJECTS)/this.o
$(BENCH)/compare: $(foreach name,base this base this,$(BENCH_OBJECTS)/$(name).o)
$(BENCH)/race $(BENCH)/compare: $(call objects,bench/race.c bench/load.c bench/digest.c tests/support/event_hash.c)
$(BENCH)/generate $(BENCH)/race $(BENCH)/compare:
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $+ $(LDFLAGS) -lm -o $@

$(BENCH)/suite: $(patsubst bench/%.cc,$(BENCH_OBJECTS)/%.o,$(wildcard bench/*.cc)) \
    $(call objects,bench/kernels.c bench/load.c)
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $^ $(LDFLAGS) $(PROTOBUF) -lbenchmark -pthread -o $@

.PHONY: bench-ratios bench-suite bench-compare
