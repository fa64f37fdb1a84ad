/* The library, and its private varint kernels as functions of their own. */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "bench.h"

size_t byte_loop_kernel(const uint8_t *bytes, size_t size, int is_signed, uint64_t *values) {
    mlpdi_cursor c = {.at = bytes, .end = bytes + size, .is_hasty = 1};
    size_t count = 0;
    while (is_signed && c.at < c.end) values[count++] = mlpdi_sleb(&c);
    while (!is_signed && c.at < c.end) values[count++] = mlpdi_uleb(&c);
    return count;
}

#if !defined(MLPD_NO_SIMD) && (defined(__x86_64__) || defined(__AARCH64EL__))

#ifdef __x86_64__
__attribute__((target("avx2,bmi,popcnt")))
#endif
static size_t
vector_kernel(const uint8_t *bytes, size_t size, int is_signed, uint64_t *values) {
    static mlpdi_simd simd;
    mlpdi_burst b = {.simd = &simd, .bytes = bytes, .starts = simd.starts, .shifts = simd.shifts};
    size_t count = 0;
    if (!simd.rows[1]) mlpdi_make_tables(&simd);
    while (b.bytes < bytes + size) {
        size_t left = (size_t)(bytes + size - b.bytes);
        size_t tokens = mlpdi_tokenize(&simd, b.bytes, left < MLPDI_BLOCK ? left : MLPDI_BLOCK);
        if (tokens == 0) break; /* a varint of over 7 bytes */
        for (size_t i = 0; is_signed && i < tokens; i += 8)
            mlpdi_store_items(values + count + i, mlpdi_items(&b, i, MLPDI_LEFT, 0xf),
                              mlpdi_items(&b, i, MLPDI_RIGHT, 0xf));
        for (size_t i = 0; !is_signed && i < tokens; i += 8)
            mlpdi_store_items(values + count + i, mlpdi_items(&b, i, MLPDI_LEFT, 0),
                              mlpdi_items(&b, i, MLPDI_RIGHT, 0));
        count += tokens;
        b.bytes += simd.starts[tokens];
    }
    return count;
}

VarintKernel simd_kernel(const char **name) {
    mlpd_decoder d;
    mlpd_open_memory(&d, NULL, 0, NULL);
    *name = mlpd_path_name(&d);
    mlpd_close(&d);
    return mlpdi_cpu_has_simd() ? vector_kernel : NULL;
}

#else

VarintKernel simd_kernel(const char **name) {
    *name = NULL;
    return NULL;
}

#endif
