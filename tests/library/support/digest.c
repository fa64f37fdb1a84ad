#include "digest.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "check.h"

typedef struct Digest {
    uint64_t hash;
    Bytes *text;
} Digest;

void append_text(Bytes *text, const char *format, ...) {
    char piece[128];
    va_list arguments;
    if (!text) return;
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    append_bytes(text, piece, strlen(piece) + 1);
    text->size--;
}

static void mix(Digest *d, uint64_t value) {
    d->hash = (d->hash ^ d->hash >> 29 ^ value) * 0x9e3779b97f4a7c15u + 1;
}

static void numbers(Digest *d, const uint64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mix(d, values[i]);
        if (d->text) append_text(d->text, " %" PRIx64, values[i]);
    }
}

static void strings(Digest *d, const mlpd_string *values, size_t count) {
    for (const mlpd_string *string = values; string < values + count; string++) {
        if (strlen(string->data) != string->length) FAIL("a string has the wrong length");
        for (uint32_t i = 0; i < string->length; i++) mix(d, (uint8_t)string->data[i]);
        mix(d, string->cut);
        append_text(d->text, " '%.40s'%s", string->data, string->cut ? "..." : "");
    }
}

#define EACH(function, type, ...)                                                                  \
    function(d, (type[]){__VA_ARGS__}, COUNT_OF(((type[]){__VA_ARGS__})))
#define NUMBERS(...) EACH(numbers, uint64_t, __VA_ARGS__)
#define STRINGS(...) EACH(strings, mlpd_string, __VA_ARGS__)

static void list(Digest *d, const void *words, size_t count) {
    mix(d, count);
    append_text(d->text, " [");
    numbers(d, words, count);
    append_text(d->text, " ]");
}

static void roots(Digest *d, const mlpd_heap_roots *all) {
    for (const mlpd_root *root = all->roots; root < all->roots + all->root_count; root++)
        list(d, (uint64_t[]){root->object, root->slot, root->flags, root->extra}, 4);
}

#define AS(member) e->as.member
#define FRAMES(member) list(d, AS(member).frames, AS(member).frame_count)

/* clang-format off */
static void fields_with_lists(Digest *d, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_ALLOC:
        NUMBERS(AS(alloc).object, AS(alloc).type, AS(alloc).size); FRAMES(alloc); break;
    case MLPD_GC_MOVES: list(d, AS(gc_moves).moves, 2 * AS(gc_moves).move_count); break;
    case MLPD_HANDLE_CREATE: case MLPD_HANDLE_DESTROY:
        NUMBERS(AS(handle).handle_type, AS(handle).handle, AS(handle).object);
        FRAMES(handle); break;
    case MLPD_THROW: NUMBERS(AS(exception).object); FRAMES(exception); break;
    case MLPD_MONITOR: NUMBERS(AS(monitor).action, AS(monitor).object); FRAMES(monitor); break;
    case MLPD_HEAP_OBJECT:
        NUMBERS(AS(heap_object).object, AS(heap_object).type, AS(heap_object).size,
                AS(heap_object).generation);
        list(d, AS(heap_object).refs, 2 * AS(heap_object).ref_count); break;
    case MLPD_HEAP_ROOTS: roots(d, &AS(heap_roots)); break;
    case MLPD_SAMPLE:
        NUMBERS(AS(sample).sampled_thread); list(d, AS(sample).ips, AS(sample).ip_count);
        FRAMES(sample); break;
    }
}

static void fields_with_strings(Digest *d, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_CLASS_LOAD: case MLPD_CLASS_UNLOAD:
        NUMBERS(AS(class_info).id, AS(class_info).image); STRINGS(AS(class_info).name); break;
    case MLPD_IMAGE_LOAD: case MLPD_IMAGE_UNLOAD:
        NUMBERS(AS(image).id); STRINGS(AS(image).name, AS(image).mvid); break;
    case MLPD_ASSEMBLY_LOAD: case MLPD_ASSEMBLY_UNLOAD:
        NUMBERS(AS(assembly).id, AS(assembly).image); STRINGS(AS(assembly).name); break;
    case MLPD_DOMAIN_LOAD: case MLPD_DOMAIN_UNLOAD: case MLPD_DOMAIN_NAME:
    case MLPD_THREAD_START: case MLPD_THREAD_END: case MLPD_THREAD_NAME:
        NUMBERS(AS(thread).id); STRINGS(AS(thread).name); break;
    case MLPD_METHOD_JIT:
        NUMBERS(AS(method_jit).method, AS(method_jit).address, AS(method_jit).size);
        STRINGS(AS(method_jit).name); break;
    case MLPD_ROOT_REGISTER: case MLPD_ROOT_UNREGISTER:
        NUMBERS(AS(root_region).address, AS(root_region).size, AS(root_region).source,
                AS(root_region).key);
        STRINGS(AS(root_region).name); break;
    case MLPD_NATIVE_SYMBOL:
        NUMBERS(AS(native_symbol).address, AS(native_symbol).size);
        STRINGS(AS(native_symbol).name); break;
    case MLPD_NATIVE_BINARY:
        NUMBERS(AS(native_binary).address, AS(native_binary).file_offset, AS(native_binary).size);
        STRINGS(AS(native_binary).name); break;
    case MLPD_CODE_BUFFER:
        NUMBERS(AS(code_buffer).buffer_type, AS(code_buffer).address, AS(code_buffer).size);
        STRINGS(AS(code_buffer).name); break;
    case MLPD_COUNTER_INFO:
        NUMBERS(AS(counter_info).index, AS(counter_info).section, AS(counter_info).value_type,
                AS(counter_info).unit, AS(counter_info).variance);
        STRINGS(AS(counter_info).section_name, AS(counter_info).name); break;
    case MLPD_COUNTER:
        NUMBERS(AS(counter).index, AS(counter).value_type, AS(counter).value.u);
        STRINGS(AS(counter).text); break;
    case MLPD_AOT_ID: STRINGS(AS(aot_id).name); break;
    case MLPD_COVERAGE_ASSEMBLY:
        STRINGS(AS(coverage_assembly).name, AS(coverage_assembly).mvid, AS(coverage_assembly).file);
        NUMBERS(AS(coverage_assembly).methods, AS(coverage_assembly).fully_covered,
                AS(coverage_assembly).partly_covered); break;
    case MLPD_COVERAGE_CLASS:
        STRINGS(AS(coverage_class).assembly, AS(coverage_class).name);
        NUMBERS(AS(coverage_class).methods, AS(coverage_class).fully_covered,
                AS(coverage_class).partly_covered); break;
    case MLPD_COVERAGE_METHOD:
        STRINGS(AS(coverage_method).assembly, AS(coverage_method).class_name,
                AS(coverage_method).name, AS(coverage_method).signature, AS(coverage_method).file);
        NUMBERS(AS(coverage_method).token, AS(coverage_method).method_id,
                AS(coverage_method).statements); break;
    default: fields_with_lists(d, e);
    }
}

static void fields(Digest *d, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_GC: NUMBERS(AS(gc).phase, AS(gc).generation); break;
    case MLPD_GC_RESIZE: NUMBERS(AS(gc_resize).size); break;
    case MLPD_FINALIZE_BEGIN: case MLPD_FINALIZE_END: NUMBERS(AS(finalize).object); break;
    case MLPD_VTABLE_LOAD: NUMBERS(AS(vtable).id, AS(vtable).domain, AS(vtable).class_id); break;
    case MLPD_CONTEXT_LOAD: case MLPD_CONTEXT_UNLOAD:
        NUMBERS(AS(context).id, AS(context).domain); break;
    case MLPD_METHOD_LEAVE: case MLPD_METHOD_ENTER: case MLPD_METHOD_UNWIND:
        NUMBERS(AS(call).method); break;
    case MLPD_CLAUSE:
        NUMBERS(AS(clause).clause_type, AS(clause).index, AS(clause).method, AS(clause).object);
        break;
    case MLPD_FILE_IO: NUMBERS(AS(file_io).operation, AS(file_io).size); break;
    case MLPD_SYNC_POINT: NUMBERS(AS(sync_point).reason); break;
    case MLPD_COVERAGE_STATEMENT:
        NUMBERS(AS(coverage_statement).method_id, (uint64_t)AS(coverage_statement).il_step,
                AS(coverage_statement).hits, AS(coverage_statement).line,
                AS(coverage_statement).column); break;
    default: fields_with_strings(d, e);
    }
}
/* clang-format on */

uint64_t digest_event(const mlpd_event *event, Bytes *text) {
    Digest digest = {event->kind, text};
    if (text) append_text(text, "%s", mlpd_kind_name(event->kind));
    numbers(&digest, &event->time, 1);
    mix(&digest, event->thread);
    mix(&digest, event->has);
    if (text && event->has) append_text(text, " +%" PRIx32, event->has);
    fields(&digest, event);
    return digest.hash;
}
