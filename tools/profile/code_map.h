/* What is at an instruction address: a compiled method, a native function or a native library. */
#ifndef PROFILE_CODE_MAP_H
#define PROFILE_CODE_MAP_H

#include "mlpd.h"
#include "base/map.h"

/* The kinds that code_map_add uses. */
#define CODE_MAP_KINDS                                                                             \
    (MLPD_KIND_BIT(MLPD_METHOD_JIT) | MLPD_KIND_BIT(MLPD_NATIVE_SYMBOL) |                          \
     MLPD_KIND_BIT(MLPD_NATIVE_BINARY))

typedef struct CodeRange {
    uint64_t address, size, time;
    char *name; /* as it is shown */
} CodeRange;

typedef ARRAY(CodeRange) CodeRanges;

/* From the most telling to the least. */
enum { CODE_METHODS, CODE_SYMBOLS, CODE_SYMBOLS_WITHOUT_SIZE, CODE_BINARIES, CODE_LAYERS };

/* Starts as all zero. */
typedef struct CodeMap {
    CodeRanges layers[CODE_LAYERS];
    Map compiled_methods; /* the ids of those whose code is known */
} CodeMap;

/* Takes events of any kind, in any order. Symbols follow the samples that they explain, so add the
   whole log before finishing. */
void code_map_add(CodeMap *code, const mlpd_event *event);
void code_map_finish(CodeMap *code);

/* A method's name, or "[native] memcpy", "[native] near memcpy", "[native] in libc.so.6" or just
   NATIVE_CODE_TEXT. */
#define NATIVE_CODE_TEXT "[native]"
const char *code_map_name(const CodeMap *code, uint64_t address, uint64_t time);

bool is_in_compiled_method(const CodeMap *code, uint64_t address, uint64_t time);

#endif
