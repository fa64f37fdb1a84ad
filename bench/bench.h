/* The varint kernels, which are C and compiled apart from the timing loops; and loading logs. */
#ifndef BENCH_H
#define BENCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each decodes all varints of `size` bytes into `values`, and returns their number. There have to
   be KERNEL_MARGIN readable bytes on both sides, and as many spare values. */
enum { KERNEL_MARGIN = 64 };
typedef size_t (*VarintKernel)(const uint8_t *bytes, size_t size, int is_signed, uint64_t *values);
size_t byte_loop_kernel(const uint8_t *bytes, size_t size, int is_signed, uint64_t *values);

/* The SIMD kernel and its name, or NULL if this build or CPU has none. */
VarintKernel simd_kernel(const char **name);

/* A whole file, inflated if need be. The caller frees it. Exits with a message on failure. */
uint8_t *load_log(const char *path, size_t *size);

/* Repeated runs over a small log flatter a byte loop. */
void warn_if_small(const char *path, size_t size);

#ifdef __cplusplus
}
#endif

#endif
