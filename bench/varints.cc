// The varint kernels alone, on a million values in random order.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#ifdef HAS_PROTOBUF
#include <google/protobuf/parse_context.h>
#endif
#ifdef HAS_LLVM
#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1 // only inline functions are used
#include <llvm/Support/LEB128.h>
#endif

#include "bench.h"
#include "suites.h"

namespace {

constexpr size_t VALUE_COUNT = 1 << 20;

struct Mix {
    const char *name;
    double weights[7]; // of the lengths 1 to 7
};

// The last three are the shares in logs of Mono's C# compiler, by what was recorded.
const Mix MIXES[] = {{"1-byte", {1}},
                     {"2-byte", {0, 1}},
                     {"3-byte", {0, 0, 1}},
                     {"4-byte", {0, 0, 0, 1}},
                     {"7-byte", {0, 0, 0, 0, 0, 0, 1}},
                     {"alloc-mix", {13, 27, 30, 23, 0, 0, 6}},
                     {"calls-mix", {34, 51, 9, 5, 0, 0, 0.2}},
                     {"heap-mix", {48, 14, 24, 15, 0, 0, 0.1}}};

struct Input {
    std::vector<uint8_t> bytes; // with a margin on both sides
    std::vector<uint64_t> values;
};

Input make_input(const Mix &mix, bool is_signed) {
    std::mt19937_64 random(1);
    std::discrete_distribution<int> extra_bytes(std::begin(mix.weights), std::end(mix.weights));
    Input input = {std::vector<uint8_t>(KERNEL_MARGIN), {}};
    while (input.values.size() < VALUE_COUNT) {
        int bits = 7 * (1 + extra_bytes(random));
        uint64_t value = random() >> (64 - bits), sign = uint64_t{is_signed} << (bits - 1);
        for (int shift = 0; shift < bits; shift += 7)
            input.bytes.push_back(
                static_cast<uint8_t>((value >> shift & 0x7f) | (shift + 7 < bits ? 0x80 : 0)));
        input.values.push_back((value ^ sign) - sign);
    }
    input.bytes.resize(input.bytes.size() + KERNEL_MARGIN);
    return input;
}

void run(benchmark::State &state, VarintKernel kernel, const Mix *mix, bool is_signed) {
    const Input input = make_input(*mix, is_signed);
    const size_t size = input.bytes.size() - 2 * KERNEL_MARGIN;
    std::vector<uint64_t> values(VALUE_COUNT + KERNEL_MARGIN);
    size_t count = 0;
    while (state.KeepRunning())
        count = kernel(&input.bytes[KERNEL_MARGIN], size, is_signed, values.data());
    values.resize(count);
    if (values != input.values) {
        std::fprintf(stderr, "bench: a kernel decoded %s wrongly\n", mix->name);
        std::exit(1);
    }
    state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(size));
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(count));
}

#ifdef HAS_PROTOBUF
// The decoder that protobuf's parser uses. It checks no end, and protobuf has no sleb.
size_t protobuf_kernel(const uint8_t *bytes, size_t size, int, uint64_t *values) {
    const char *at = reinterpret_cast<const char *>(bytes), *end = at + size;
    size_t count = 0;
    while (at < end) at = google::protobuf::internal::VarintParse(at, &values[count++]);
    return count;
}
#endif

#ifdef HAS_LLVM
// Without an end to check, which is its fastest.
size_t llvm_kernel(const uint8_t *bytes, size_t size, int is_signed, uint64_t *values) {
    const uint8_t *end = bytes + size;
    size_t count = 0;
    for (unsigned length; is_signed && bytes < end; bytes += length)
        values[count++] = static_cast<uint64_t>(llvm::decodeSLEB128(bytes, &length));
    for (unsigned length; bytes < end; bytes += length)
        values[count++] = llvm::decodeULEB128(bytes, &length);
    return count;
}
#endif

void register_kernel(const std::string &path, VarintKernel kernel, bool has_sleb = true) {
    for (bool is_signed : {false, true})
        for (const Mix &mix : MIXES) {
            if (is_signed && !has_sleb) continue;
            std::string name =
                std::string("varint/") + (is_signed ? "sleb/" : "uleb/") + mix.name + "/" + path;
            benchmark::RegisterBenchmark(name.c_str(), run, kernel, &mix, is_signed)
                ->Unit(benchmark::kMillisecond);
        }
}

} // namespace

void register_varint_benchmarks() {
    const char *name;
    register_kernel("byte-loop", byte_loop_kernel);
    if (VarintKernel kernel = simd_kernel(&name)) register_kernel(name, kernel);
#ifdef HAS_PROTOBUF
    register_kernel("protobuf", protobuf_kernel, false);
#endif
#ifdef HAS_LLVM
    register_kernel("llvm", llvm_kernel);
#endif
}
