# The benchmarks' part of the Makefile.

bench: $(BUILD)/bench $(RECORDINGS) ## run the benchmarks, on LOGS="..." if given
	$(BUILD)/bench $(BENCH_FLAGS) $(or $(LOGS),$(BUILD)/logs/tour-v17.mlpd $(BUILD)/logs/server-v17.mlpd)

$(BUILD)/bench: $(wildcard bench/*.cc bench/*.h) $(call objects,bench/*.c tools/base/text.c tools/base/units.c \
    tools/base/memory.c tools/input/source.c tools/input/unpackers.c tools/input/padding.c tools/system/*.c)
	@printf '#include <benchmark/benchmark.h>\n' | $(CXX) $(CPPFLAGS) -x c++ -E - >/dev/null 2>&1 || \
	    { echo 'make bench needs a C++ compiler and Google Benchmark (libbenchmark-dev)' >&2; exit 1; }
	$(CXX) -std=c++17 -Wall -Wextra -I. $(CPPFLAGS) $(CXXFLAGS) $(filter-out %.h,$^) $(LDFLAGS) -lbenchmark -pthread -o $@
