#include "formats/fields.h"

#define AT(member) offsetof(mlpd_event, as.member)

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members */
#define KEYED(key, type, member, needs) {key, AT(member), FIELD_##type, needs, 0, NULL}
#define MAYBE(type, shape, name, needs) KEYED(#name, type, shape.name, needs)
#define FIELD(type, shape, name) MAYBE(type, shape, name, 0)
#define WORD_IF(shape, name, needs) {#name, AT(shape.name), FIELD_WORD, needs, 0, mlpd_##name##_name}
#define WORD(shape, name) WORD_IF(shape, name, 0)
#define LIST(type, shape, name, count) {#name, AT(shape.name), FIELD_##type, 0, AT(shape.count), NULL}
#define FRAMES(shape) LIST(METHODS, shape, frames, frame_count)
#define FIELDS(...) (const Field[]){__VA_ARGS__, {0}}
/* NOLINTEND(bugprone-macro-parentheses) */

#define CLASS_FIELDS FIELDS(FIELD(ADDRESS, class_info, id), FIELD(ADDRESS, class_info, image), \
                            FIELD(STRING, class_info, name))
#define IMAGE_FIELDS FIELDS(FIELD(ADDRESS, image, id), FIELD(STRING, image, name), \
                            MAYBE(STRING, image, mvid, MLPD_HAS_MVID))
#define ASSEMBLY_FIELDS FIELDS(FIELD(ADDRESS, assembly, id), \
                               MAYBE(ADDRESS, assembly, image, MLPD_HAS_IMAGE), \
                               FIELD(STRING, assembly, name))
#define COVERED(shape) FIELD(U32, shape, methods), FIELD(U32, shape, fully_covered), \
                       FIELD(U32, shape, partly_covered)

static const Field *const fields[MLPD_KIND_LIMIT] = {
    [MLPD_ALLOC] = FIELDS(FIELD(ADDRESS, alloc, object), FIELD(TYPE, alloc, type),
                          FIELD(U64, alloc, size), FRAMES(alloc)),
    [MLPD_GC] = FIELDS(WORD(gc, phase), FIELD(U32, gc, generation)),
    [MLPD_GC_RESIZE] = FIELDS(FIELD(U64, gc_resize, size)),
    [MLPD_GC_MOVES] = FIELDS(LIST(MOVES, gc_moves, moves, move_count)),
    [MLPD_HANDLE_CREATE] = FIELDS(WORD(handle, handle_type), FIELD(U32, handle, handle),
                                  FIELD(ADDRESS, handle, object), FRAMES(handle)),
    [MLPD_HANDLE_DESTROY] = FIELDS(WORD(handle, handle_type), FIELD(U32, handle, handle),
                                   FRAMES(handle)),
    [MLPD_FINALIZE_BEGIN] = FIELDS(FIELD(ADDRESS, finalize, object)),
    [MLPD_FINALIZE_END] = FIELDS(FIELD(ADDRESS, finalize, object)),
    [MLPD_CLASS_LOAD] = CLASS_FIELDS,
    [MLPD_CLASS_UNLOAD] = CLASS_FIELDS,
    [MLPD_VTABLE_LOAD] = FIELDS(FIELD(ADDRESS, vtable, id), FIELD(ADDRESS, vtable, domain),
                                KEYED("class", CLASS, vtable.class_id, 0)),
    [MLPD_IMAGE_LOAD] = IMAGE_FIELDS,
    [MLPD_IMAGE_UNLOAD] = IMAGE_FIELDS,
    [MLPD_ASSEMBLY_LOAD] = ASSEMBLY_FIELDS,
    [MLPD_ASSEMBLY_UNLOAD] = ASSEMBLY_FIELDS,
    [MLPD_DOMAIN_LOAD] = FIELDS(FIELD(ADDRESS, domain, id)),
    [MLPD_DOMAIN_UNLOAD] = FIELDS(FIELD(ADDRESS, domain, id)),
    [MLPD_DOMAIN_NAME] = FIELDS(FIELD(ADDRESS, domain, id), FIELD(STRING, domain, name)),
    [MLPD_CONTEXT_LOAD] = FIELDS(FIELD(ADDRESS, context, id), FIELD(ADDRESS, context, domain)),
    [MLPD_CONTEXT_UNLOAD] = FIELDS(FIELD(ADDRESS, context, id), FIELD(ADDRESS, context, domain)),
    [MLPD_THREAD_START] = FIELDS(FIELD(ADDRESS, thread, id)),
    [MLPD_THREAD_END] = FIELDS(FIELD(ADDRESS, thread, id)),
    [MLPD_THREAD_NAME] = FIELDS(FIELD(ADDRESS, thread, id), FIELD(STRING, thread, name)),
    [MLPD_METHOD_LEAVE] = FIELDS(FIELD(METHOD, call, method)),
    [MLPD_METHOD_ENTER] = FIELDS(FIELD(METHOD, call, method)),
    [MLPD_METHOD_UNWIND] = FIELDS(FIELD(METHOD, call, method)),
    [MLPD_METHOD_JIT] = FIELDS(FIELD(ADDRESS, method_jit, method), FIELD(ADDRESS, method_jit, address),
                               FIELD(U64, method_jit, size), FIELD(STRING, method_jit, name)),
    [MLPD_THROW] = FIELDS(FIELD(ADDRESS, exception, object), FRAMES(exception)),
    [MLPD_CLAUSE] = FIELDS(WORD(clause, clause_type), FIELD(U32, clause, index),
                           FIELD(METHOD, clause, method),
                           MAYBE(ADDRESS, clause, object, MLPD_HAS_OBJECT)),
    [MLPD_MONITOR] = FIELDS(WORD(monitor, action), FIELD(ADDRESS, monitor, object), FRAMES(monitor)),
    [MLPD_HEAP_OBJECT] = FIELDS(FIELD(ADDRESS, heap_object, object), FIELD(TYPE, heap_object, type),
                                FIELD(U64, heap_object, size),
                                MAYBE(U32, heap_object, generation, MLPD_HAS_GENERATION),
                                LIST(REFS, heap_object, refs, ref_count)),
    [MLPD_HEAP_ROOTS] = FIELDS(LIST(ROOTS, heap_roots, roots, root_count)),
    [MLPD_ROOT_REGISTER] = FIELDS(FIELD(ADDRESS, root_region, address), FIELD(U64, root_region, size),
                                  WORD(root_region, source), FIELD(ADDRESS, root_region, key),
                                  FIELD(STRING, root_region, name)),
    [MLPD_ROOT_UNREGISTER] = FIELDS(FIELD(ADDRESS, root_region, address)),
    [MLPD_SAMPLE] = FIELDS(MAYBE(THREAD, sample, sampled_thread, MLPD_HAS_SAMPLED_THREAD),
                           LIST(ADDRESSES, sample, ips, ip_count), FRAMES(sample)),
    [MLPD_NATIVE_SYMBOL] = FIELDS(FIELD(ADDRESS, native_symbol, address),
                                  FIELD(U64, native_symbol, size), FIELD(STRING, native_symbol, name)),
    [MLPD_NATIVE_BINARY] = FIELDS(FIELD(ADDRESS, native_binary, address),
                                  FIELD(U64, native_binary, file_offset),
                                  FIELD(U64, native_binary, size), FIELD(STRING, native_binary, name)),
    [MLPD_CODE_BUFFER] = FIELDS(WORD(code_buffer, buffer_type), FIELD(ADDRESS, code_buffer, address),
                                FIELD(U64, code_buffer, size),
                                MAYBE(STRING, code_buffer, name, MLPD_HAS_NAME)),
    [MLPD_COUNTER_INFO] = FIELDS(FIELD(U32, counter_info, index), FIELD(U32, counter_info, section),
                                 MAYBE(STRING, counter_info, section_name, MLPD_HAS_SECTION_NAME),
                                 FIELD(STRING, counter_info, name), WORD(counter_info, value_type),
                                 WORD_IF(counter_info, unit, MLPD_HAS_UNIT),
                                 WORD_IF(counter_info, variance, MLPD_HAS_UNIT)),
    [MLPD_COUNTER] = FIELDS(FIELD(U32, counter, index), WORD(counter, value_type),
                            FIELD(COUNTER_VALUE, counter, value)),
    [MLPD_SYNC_POINT] = FIELDS(WORD(sync_point, reason)),
    [MLPD_AOT_ID] = FIELDS(FIELD(STRING, aot_id, name)),
    [MLPD_COVERAGE_ASSEMBLY] = FIELDS(FIELD(STRING, coverage_assembly, name),
                                      FIELD(STRING, coverage_assembly, mvid),
                                      FIELD(STRING, coverage_assembly, file),
                                      COVERED(coverage_assembly)),
    [MLPD_COVERAGE_CLASS] = FIELDS(FIELD(STRING, coverage_class, assembly),
                                   FIELD(STRING, coverage_class, name), COVERED(coverage_class)),
    [MLPD_COVERAGE_METHOD] = FIELDS(FIELD(STRING, coverage_method, assembly),
                                    FIELD(STRING, coverage_method, class_name),
                                    FIELD(STRING, coverage_method, name),
                                    FIELD(STRING, coverage_method, signature),
                                    FIELD(STRING, coverage_method, file),
                                    FIELD(U32, coverage_method, token),
                                    FIELD(U32, coverage_method, method_id),
                                    FIELD(U32, coverage_method, statements)),
    [MLPD_COVERAGE_STATEMENT] = FIELDS(FIELD(U32, coverage_statement, method_id),
                                       FIELD(I32, coverage_statement, il_step),
                                       FIELD(U32, coverage_statement, hits),
                                       FIELD(U32, coverage_statement, line),
                                       FIELD(U32, coverage_statement, column)),
    [MLPD_FILE_IO] = FIELDS(WORD(file_io, operation), FIELD(U64, file_io, size)),
};
/* clang-format on */

const Field *fields_of(uint32_t kind) {
    static const Field none = {0};
    return kind < MLPD_KIND_LIMIT && fields[kind] ? fields[kind] : &none;
}

const char *name_of_kind(uint32_t kind) {
    static const char *names[MLPD_KIND_LIMIT];
    if (!names[kind]) names[kind] = mlpd_kind_name(kind);
    return names[kind];
}
