#include "profile/code_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    /* Later runtimes give symbols no size and name only those that are exported, so the one before
       an address may be a neighbour. This many bytes on, it says nothing. */
    NEAR_BYTES = 1024,
    /* Code freed with a domain is overwritten, so this many ranges before an address are tried. */
    OVERLAP_LIMIT = 32
};

static void add_range(CodeRanges *ranges, CodeRange range, const char *prefix, const char *name) {
    range.name = format_text("%s%s", prefix, name);
    ARRAY_PUSH(*ranges, range);
}

void code_map_add(CodeMap *code, const mlpd_event *event) {
    if (event->kind == MLPD_METHOD_JIT && event->as.method_jit.size) {
        const mlpd_method_jit *method = &event->as.method_jit;
        map_insert(&code->compiled_methods, method->method);
        CodeRange range = {method->address, method->size, event->time, NULL};
        add_range(&code->layers[CODE_METHODS], range, "", method->name.data);
    } else if (event->kind == MLPD_NATIVE_SYMBOL) {
        const mlpd_native_symbol *symbol = &event->as.native_symbol;
        CodeRange range = {symbol->address, symbol->size ? symbol->size : NEAR_BYTES, 0, NULL};
        add_range(&code->layers[symbol->size ? CODE_SYMBOLS : CODE_SYMBOLS_WITHOUT_SIZE], range,
                  symbol->size ? NATIVE_CODE_TEXT " " : NATIVE_CODE_TEXT " near ",
                  symbol->name.data);
    } else if (event->kind == MLPD_NATIVE_BINARY) {
        const mlpd_native_binary *binary = &event->as.native_binary;
        const char *slash = strrchr(binary->name.data, '/');
        CodeRange range = {binary->address, binary->size, 0, NULL};
        add_range(&code->layers[CODE_BINARIES], range, NATIVE_CODE_TEXT " in ",
                  slash ? slash + 1 : binary->name.data);
    }
}

void code_map_finish(CodeMap *code) {
    for (size_t i = 0; i < CODE_LAYERS; i++) ARRAY_SORT(code->layers[i], compare_numbers);
}

/* The latest made by `time` is best, and then the earliest after it. */
static bool is_better(const CodeRange *range, const CodeRange *best, uint64_t time) {
    if (!best) return true;
    if (best->time > time) return range->time < best->time;
    return range->time <= time && range->time > best->time;
}

static const CodeRange *find_range(const CodeRanges *ranges, uint64_t address, uint64_t time) {
    size_t low = count_keys_up_to(ranges->items, ranges->count, sizeof(CodeRange),
                                  offsetof(CodeRange, address), address);
    const CodeRange *best = NULL;
    for (size_t back = 1; back <= low && back <= OVERLAP_LIMIT; back++) {
        const CodeRange *range = &ranges->items[low - back];
        if (address - range->address < range->size && is_better(range, best, time)) best = range;
    }
    return best;
}

const char *code_map_name(const CodeMap *code, uint64_t address, uint64_t time) {
    for (size_t i = 0; i < CODE_LAYERS; i++) {
        const CodeRange *range = find_range(&code->layers[i], address, time);
        if (range) return range->name;
    }
    return NATIVE_CODE_TEXT;
}

bool is_in_compiled_method(const CodeMap *code, uint64_t address, uint64_t time) {
    return find_range(&code->layers[CODE_METHODS], address, time) != NULL;
}
