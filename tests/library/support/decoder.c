#include "decoder.h"

#include <string.h>

uint64_t bytes_worked;

static const void *counted_memchr(const void *bytes, int byte, size_t size) {
    const char *found = memchr(bytes, byte, size);
    bytes_worked += found ? (size_t)(found - (const char *)bytes) + 1 : size;
    return found;
}

static void counted_memmove(void *to, const void *from, size_t size) {
    bytes_worked += size;
    memmove(to, from, size);
}

#undef memchr
#undef memmove
#define memchr counted_memchr
#define memmove counted_memmove
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

unsigned steps_to_class(const mlpd_names *names, uint64_t id, uint64_t time) {
    unsigned steps = 0;
    for (const mlpdi_name *node = names->classes; node; steps++)
        node = mlpdi_is_at_or_before(node, id, time) ? node->right : node->left;
    return steps;
}
