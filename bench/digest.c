/* The fields of mlpd.h's events, in the order in which baseline.c digests its own. */
#include "contestant.h"
#include "event_hash.h"

void digest_number(Sums *sums, uint64_t number) {
    sums->shared_fields = hash_mix(sums->shared_fields, number);
}

static void digest_head(Sums *sums, const mlpd_event *e, uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t numbers[] = {e->time, a, b, c};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) digest_number(sums, numbers[i]);
}

static void digest_pair(Sums *sums, uint64_t first, uint64_t second) {
    digest_number(sums, first);
    digest_number(sums, second);
}

static void digest_shared_fields(Sums *sums, const mlpd_event *e) {
    const mlpd_alloc *alloc = &e->as.alloc;
    const mlpd_heap_object *object = &e->as.heap_object;
    const mlpd_method_jit *jit = &e->as.method_jit;
    switch (e->kind) {
    case MLPD_ALLOC:
        digest_head(sums, e, alloc->type, alloc->object, alloc->size);
        for (uint32_t i = alloc->frame_count; i > 0; i--) digest_number(sums, alloc->frames[i - 1]);
        break;
    case MLPD_METHOD_LEAVE:
    case MLPD_METHOD_ENTER:
    case MLPD_METHOD_UNWIND:
        digest_head(sums, e, e->as.call.method, e->kind - MLPD_METHOD_LEAVE + 1, 0);
        break;
    case MLPD_HEAP_OBJECT:
        digest_head(sums, e, object->object, object->type, object->size);
        for (uint32_t i = 0; i < object->ref_count; i++)
            digest_pair(sums, object->refs[i].offset, object->refs[i].target);
        break;
    case MLPD_GC_MOVES:
        digest_head(sums, e, 0, 0, 0);
        for (uint32_t i = 0; i < e->as.gc_moves.move_count; i++)
            digest_pair(sums, e->as.gc_moves.moves[i].from, e->as.gc_moves.moves[i].to);
        break;
    case MLPD_HEAP_ROOTS:
        digest_head(sums, e, 0, 0, 0);
        for (uint32_t i = 0; i < e->as.heap_roots.root_count; i++)
            digest_pair(sums, e->as.heap_roots.roots[i].slot, e->as.heap_roots.roots[i].object);
        break;
    case MLPD_METHOD_JIT: digest_head(sums, e, jit->method, jit->address, jit->size); break;
    case MLPD_GC: digest_head(sums, e, e->as.gc.phase, e->as.gc.generation, 0); break;
    default: break;
    }
}

void digest_event(Sums *sums, const struct mlpd_event *e) {
    const EventHash hash = hash_event(e);
    const uint64_t whole = hash_mix(hash_mix(hash.numbers, hash.strings), e->offset);
    sums->all_fields = hash_mix(sums->all_fields, whole);
    if (e->kind == MLPD_GC) sums->gc_fields = hash_mix(sums->gc_fields, whole);
    digest_shared_fields(sums, e);
}
