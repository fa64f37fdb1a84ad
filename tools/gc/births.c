#include "gc/births.h"

void births_init(Births *births, const Recording *recording, Nursery nursery, bool keeps_old) {
    unsigned shift = recording->header.pointer_size == 4 ? 3 : 4;
    *births = (Births){recording, nursery, keeps_old, shift,
                       .young = allocate((size_t)(nursery.size >> shift), sizeof(Birth))};
}

void births_free(Births *births) {
    release(births->young);
    object_map_free(&births->old);
}

static Birth *place_of(const Births *births, uint64_t address) {
    uint64_t offset = address - births->nursery.base;
    return offset < births->nursery.size ? &births->young[offset >> births->shift] : NULL;
}

static TallyRow row_of(const Births *births, const Birth *birth, uint64_t time) {
    return (TallyRow){birth->stack,
                      label_of_type(births->recording->labels, birth->type, time),
                      {1, birth->size, 0}};
}

static void set_old(Births *births, uint64_t address, TallyRow row) {
    object_map_set(&births->old, address, (uint64_t)row.key << 32 | row.subkey);
}

void births_add(Births *births, const mlpd_event *allocation, StackId stack, uint64_t epoch) {
    const mlpd_alloc *alloc = &allocation->as.alloc;
    Birth birth = {alloc->type, stack, (uint32_t)LESSER(alloc->size, LARGEST_SMALL_OBJECT), epoch};
    Birth *place = place_of(births, alloc->object);
    if (place)
        *place = birth;
    else if (births->keeps_old)
        set_old(births, alloc->object, row_of(births, &birth, allocation->time));
}

TallyRow births_take(Births *births, uint64_t address, uint64_t time) {
    Birth *place = place_of(births, address);
    if (place) {
        TallyRow row = place->size ? row_of(births, place, time) : (TallyRow){0};
        place->size = 0;
        return row;
    }
    uint64_t value = object_map_get(&births->old, address);
    if (value) object_map_set(&births->old, address, 0);
    return (TallyRow){(StackId)(value >> 32), (Label)value, {.count = value != 0}};
}

/* With minor=split, SGen first moves an object within the nursery. */
TallyRow births_move(Births *births, mlpd_move move, uint64_t time) {
    Birth *from = place_of(births, move.from), *to = place_of(births, move.to);
    if (from && to) {
        *to = *from;
        from->size = 0;
        return (TallyRow){0};
    }
    TallyRow row = births_take(births, move.from, time);
    if (births->keeps_old) set_old(births, move.to, row);
    return from ? row : (TallyRow){0};
}

/* A dead object keeps its place until another starts there, so of two that overlap the later one
   is the real one. */
void births_tally_stayers(const Births *births, uint64_t epoch, uint64_t time, Tally *stayers) {
    const Birth *end = births->young + (births->nursery.size >> births->shift);
    for (const Birth *birth = births->young; birth < end;) {
        const Birth *next = birth + 1;
        size_t length = LESSER(birth->size >> births->shift, (size_t)(end - birth));
        while (next < birth + length && (!next->size || next->epoch <= birth->epoch)) next++;
        if (birth->size && next >= birth + length && birth->epoch < epoch) {
            TallyRow row = row_of(births, birth, time);
            tally_add(stayers, row.key, row.subkey, row.sums);
        }
        birth = next;
    }
}
