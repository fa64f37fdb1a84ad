#include "event_hash.h"

uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash + value + 1) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

static void add_list(EventHash *h, const uint64_t *values, uint32_t count) {
    h->numbers = hash_mix(h->numbers, count);
    for (size_t i = 0; i < count; i++) h->numbers = hash_mix(h->numbers, values[i]);
}

#define ADD(h, ...)                                                                                \
    add_list(h, (const uint64_t[]){__VA_ARGS__}, sizeof(uint64_t[]){__VA_ARGS__} / sizeof(uint64_t))

/* The zero at the end is part of the promise, so it is hashed too. */
static void add_string(EventHash *h, const mlpd_string *string) {
    for (uint32_t i = 0; i <= string->length; i++)
        h->strings = hash_mix(h->strings, (uint8_t)string->data[i]);
    h->has_cut_string |= string->cut;
}

/* Each of the add_..._fields functions ignores the kinds that are not its own. */

static void add_memory_fields(EventHash *h, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_ALLOC:
        ADD(h, e->as.alloc.object, e->as.alloc.type, e->as.alloc.size);
        add_list(h, e->as.alloc.frames, e->as.alloc.frame_count);
        break;
    case MLPD_GC: ADD(h, e->as.gc.phase, e->as.gc.generation); break;
    case MLPD_GC_RESIZE: ADD(h, e->as.gc_resize.size); break;
    case MLPD_GC_MOVES:
        for (uint32_t i = 0; i < e->as.gc_moves.move_count; i++)
            ADD(h, e->as.gc_moves.moves[i].from, e->as.gc_moves.moves[i].to);
        break;
    case MLPD_HANDLE_CREATE:
    case MLPD_HANDLE_DESTROY:
        ADD(h, e->as.handle.handle_type, e->as.handle.handle, e->as.handle.object);
        add_list(h, e->as.handle.frames, e->as.handle.frame_count);
        break;
    case MLPD_FINALIZE_BEGIN:
    case MLPD_FINALIZE_END: ADD(h, e->as.finalize.object); break;
    case MLPD_HEAP_OBJECT: {
        const mlpd_heap_object *object = &e->as.heap_object;
        ADD(h, object->object, object->type, object->size, object->generation);
        for (uint32_t i = 0; i < object->ref_count; i++)
            ADD(h, object->refs[i].offset, object->refs[i].target);
        break;
    }
    case MLPD_HEAP_ROOTS:
        for (uint32_t i = 0; i < e->as.heap_roots.root_count; i++) {
            const mlpd_root *root = &e->as.heap_roots.roots[i];
            ADD(h, root->object, root->slot, root->flags, root->extra);
        }
        break;
    case MLPD_ROOT_REGISTER:
    case MLPD_ROOT_UNREGISTER: {
        const mlpd_root_region *region = &e->as.root_region;
        ADD(h, region->address, region->size, region->key, region->source);
        add_string(h, &region->name);
    }
    }
}

static void add_metadata_fields(EventHash *h, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_CLASS_LOAD:
    case MLPD_CLASS_UNLOAD:
        ADD(h, e->as.class_info.id, e->as.class_info.image);
        add_string(h, &e->as.class_info.name);
        break;
    case MLPD_VTABLE_LOAD:
        ADD(h, e->as.vtable.id, e->as.vtable.domain, e->as.vtable.class_id);
        break;
    case MLPD_IMAGE_LOAD:
    case MLPD_IMAGE_UNLOAD:
        ADD(h, e->as.image.id);
        add_string(h, &e->as.image.name);
        add_string(h, &e->as.image.mvid);
        break;
    case MLPD_ASSEMBLY_LOAD:
    case MLPD_ASSEMBLY_UNLOAD:
        ADD(h, e->as.assembly.id, e->as.assembly.image);
        add_string(h, &e->as.assembly.name);
        break;
    case MLPD_DOMAIN_LOAD:
    case MLPD_DOMAIN_UNLOAD:
    case MLPD_DOMAIN_NAME:
        ADD(h, e->as.domain.id);
        add_string(h, &e->as.domain.name);
        break;
    case MLPD_CONTEXT_LOAD:
    case MLPD_CONTEXT_UNLOAD: ADD(h, e->as.context.id, e->as.context.domain); break;
    case MLPD_THREAD_START:
    case MLPD_THREAD_END:
    case MLPD_THREAD_NAME:
        ADD(h, e->as.thread.id);
        add_string(h, &e->as.thread.name);
        break;
    case MLPD_FILE_IO: ADD(h, e->as.file_io.operation, e->as.file_io.size); break;
    case MLPD_SYNC_POINT: ADD(h, e->as.sync_point.reason); break;
    case MLPD_AOT_ID: add_string(h, &e->as.aot_id.name);
    }
}

static void add_code_fields(EventHash *h, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_METHOD_LEAVE:
    case MLPD_METHOD_ENTER:
    case MLPD_METHOD_UNWIND: ADD(h, e->as.call.method); break;
    case MLPD_METHOD_JIT:
        ADD(h, e->as.method_jit.method, e->as.method_jit.address, e->as.method_jit.size);
        add_string(h, &e->as.method_jit.name);
        break;
    case MLPD_THROW:
        ADD(h, e->as.exception.object);
        add_list(h, e->as.exception.frames, e->as.exception.frame_count);
        break;
    case MLPD_CLAUSE:
        ADD(h, e->as.clause.clause_type, e->as.clause.index, e->as.clause.method,
            e->as.clause.object);
        break;
    case MLPD_MONITOR:
        ADD(h, e->as.monitor.action, e->as.monitor.object);
        add_list(h, e->as.monitor.frames, e->as.monitor.frame_count);
        break;
    case MLPD_SAMPLE:
        ADD(h, e->as.sample.sampled_thread);
        add_list(h, e->as.sample.ips, e->as.sample.ip_count);
        add_list(h, e->as.sample.frames, e->as.sample.frame_count);
        break;
    case MLPD_NATIVE_SYMBOL:
        ADD(h, e->as.native_symbol.address, e->as.native_symbol.size);
        add_string(h, &e->as.native_symbol.name);
        break;
    case MLPD_NATIVE_BINARY:
        ADD(h, e->as.native_binary.address, e->as.native_binary.file_offset,
            e->as.native_binary.size);
        add_string(h, &e->as.native_binary.name);
        break;
    case MLPD_CODE_BUFFER:
        ADD(h, e->as.code_buffer.buffer_type, e->as.code_buffer.address, e->as.code_buffer.size);
        add_string(h, &e->as.code_buffer.name);
    }
}

static void add_counting_fields(EventHash *h, const mlpd_event *e) {
    switch (e->kind) {
    case MLPD_COUNTER_INFO: {
        const mlpd_counter_info *info = &e->as.counter_info;
        ADD(h, info->index, info->section, info->value_type, info->unit, info->variance);
        add_string(h, &info->section_name);
        add_string(h, &info->name);
        break;
    }
    case MLPD_COUNTER:
        ADD(h, e->as.counter.index, e->as.counter.value_type, e->as.counter.value.u);
        add_string(h, &e->as.counter.text);
        break;
    case MLPD_COVERAGE_ASSEMBLY: {
        const mlpd_coverage_assembly *assembly = &e->as.coverage_assembly;
        ADD(h, assembly->methods, assembly->fully_covered, assembly->partly_covered);
        add_string(h, &assembly->name);
        add_string(h, &assembly->mvid);
        add_string(h, &assembly->file);
        break;
    }
    case MLPD_COVERAGE_CLASS: {
        const mlpd_coverage_class *covered = &e->as.coverage_class;
        ADD(h, covered->methods, covered->fully_covered, covered->partly_covered);
        add_string(h, &covered->assembly);
        add_string(h, &covered->name);
        break;
    }
    case MLPD_COVERAGE_METHOD: {
        const mlpd_coverage_method *method = &e->as.coverage_method;
        ADD(h, method->token, method->method_id, method->statements);
        add_string(h, &method->assembly);
        add_string(h, &method->class_name);
        add_string(h, &method->name);
        add_string(h, &method->signature);
        add_string(h, &method->file);
        break;
    }
    case MLPD_COVERAGE_STATEMENT: {
        const mlpd_coverage_statement *s = &e->as.coverage_statement;
        ADD(h, s->method_id, (uint32_t)s->il_step, s->hits, s->line, s->column);
    }
    }
}

EventHash hash_event(const mlpd_event *event) {
    EventHash h = {0, 0, 0};
    ADD(&h, event->thread, event->offset, event->kind, event->has, event->time);
    add_memory_fields(&h, event);
    add_metadata_fields(&h, event);
    add_code_fields(&h, event);
    add_counting_fields(&h, event);
    return h;
}

static void add_header(EventHash *h, const mlpd_header *header) {
    if (!header) return;
    ADD(h, header->offset, header->start_unix_ms, header->start_time, header->timer_overhead,
        header->pid, header->port, header->format, header->pointer_size, header->profiler_major,
        header->profiler_minor);
    add_string(h, &header->options);
    add_string(h, &header->cpu);
    add_string(h, &header->os);
}

static char *put_hex(char *out, uint64_t value, char separator) {
    for (int shift = 60; shift >= 0; shift -= 4) *out++ = "0123456789abcdef"[value >> shift & 15];
    *out++ = separator;
    return out;
}

void digest_log(mlpd_decoder *d, char line[LOG_DIGEST_SIZE]) {
    EventHash all = {0, 0, 0};
    uint64_t events = 0;
    mlpd_event event;
    mlpd_status status;
    do {
        status = mlpd_next_event(d, &event);
        if (status == MLPD_OK) {
            EventHash one = hash_event(&event);
            ADD(&all, one.numbers, one.strings, one.has_cut_string);
            events++;
        } else if (status != MLPD_AGAIN) {
            ADD(&all, status, mlpd_last_error(d)->offset, mlpd_bytes_lost(d));
            add_header(&all, mlpd_get_header(d));
        }
    } while (mlpd_can_continue(status));
    line = put_hex(put_hex(line, events, ' '), status, ' ');
    *put_hex(line, hash_mix(all.numbers, all.strings), '\n') = 0;
}
