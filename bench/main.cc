// suite [--benchmark_filter=REGEX and Google Benchmark's other flags] [LOG...]
#include <benchmark/benchmark.h>

#include "suites.h"

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    register_varint_benchmarks();
    for (int i = 1; i < argc; i++)
        if (!register_log_benchmarks(argv[i])) return 1;
    return benchmark::RunSpecifiedBenchmarks() ? 0 : 1;
}
