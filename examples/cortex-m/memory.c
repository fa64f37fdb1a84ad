/* A compiler may call these even in freestanding code, to copy or clear a struct. */
#include <stddef.h>

/* They are marked as used, because such calls appear only after -flto has dropped what is not. */
__attribute__((used)) void *memcpy(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

__attribute__((used)) void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = (char)byte;
    return to;
}

#if defined(__ARM_EABI__) && defined(__clang__) /* which calls them by these names */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((used)) void __aeabi_memcpy(void *to, const void *from, size_t size) {
    memcpy(to, from, size);
}

__attribute__((used)) void __aeabi_memclr(void *to, size_t size) {
    memset(to, 0, size);
}

void __aeabi_memcpy4(void *, const void *, size_t) __attribute__((alias("__aeabi_memcpy")));
void __aeabi_memcpy8(void *, const void *, size_t) __attribute__((alias("__aeabi_memcpy")));
void __aeabi_memclr4(void *, size_t) __attribute__((alias("__aeabi_memclr")));
void __aeabi_memclr8(void *, size_t) __attribute__((alias("__aeabi_memclr")));
/* NOLINTEND(bugprone-reserved-identifier) */
#endif
