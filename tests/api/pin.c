/* Compiles only while mlpd.h keeps all that promised.def lists, and links only while each function
   is defined. What the names do is the business of tests/library. */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define CONSTANT(name, value) _Static_assert(name == value, #name);
#define AT_LEAST(name, value) _Static_assert(name >= value, #name);
#define HAS_TYPE(expression, ...)                                                                  \
    _Static_assert(_Generic(expression, __VA_ARGS__ : 1, default : 0), #expression);
#define FIELD(owner, name, type) HAS_TYPE(&((owner *)0)->name, type *)
#define CALLBACK(owner, name, result, parameters) HAS_TYPE(((owner *)0)->name, result(*) parameters)
#define FUNCTION(name, result, parameters)                                                         \
    HAS_TYPE(&name, result(*) parameters) result(*const pinned_##name) parameters = name;
/* NOLINTEND(bugprone-macro-parentheses) */

#include "promised.def"

HAS_TYPE((mlpd_read_callback)0, ptrdiff_t (*)(void *, void *, size_t))
CONSTANT(MLPD_KIND_BIT(MLPD_KIND_LIMIT - 1), 0x8000000000000000u)
CONSTANT((MLPD_NAME_KINDS & 0x22002800), 0x22002800)
AT_LEAST(MLPD_VERSION_MAJOR * 10000 + MLPD_VERSION_MINOR * 100 + MLPD_VERSION_PATCH, 100)

int main(void) {
    static unsigned char block[MLPD_BLOCK_SIZE(0)];
    mlpd_options options = MLPD_OPTIONS_INIT;
    mlpd_decoder d;
    mlpd_event event;
    mlpd_names names;
    options.allocator = mlpd_block_allocator(block, sizeof block);
    mlpd_names_init(&names, NULL);
    mlpd_open_memory(&d, "", 0, &options);
    int agree = mlpd_next_event(&d, &event) == MLPD_EMPTY &&
                pinned_mlpd_next_event(&d, &event) == MLPD_EMPTY;
    mlpd_close(&d);
    return !agree;
}
