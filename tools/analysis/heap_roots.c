#include "analysis/heap_roots.h"

#include <stdlib.h>
#include <string.h>

#include "base/units.h"

/* A pause holds at most a few collections, and each can move an object twice. */
enum { MOST_MOVES_IN_A_PAUSE = 8 };

/* -- Gathering -- */

/* Roots with slots have their final addresses, but the first logs of format 15 lack slots. */
uint64_t heap_root_kinds(const mlpd_header *header) {
    return MLPD_KIND_BIT(MLPD_HEAP_ROOTS) | MLPD_KIND_BIT(MLPD_ROOT_REGISTER) |
           MLPD_KIND_BIT(MLPD_ROOT_UNREGISTER) |
           (header->format <= 15 ? MLPD_KIND_BIT(MLPD_GC_MOVES) : 0);
}

/* One thread can free an address that another then registers, so times decide, not file order. */
static void note_region(HeapRoots *roots, const mlpd_event *event) {
    const mlpd_root_region *given = &event->as.root_region;
    uint64_t *number = map_insert(&roots->region_numbers, given->address);
    if (!*number) {
        ARRAY_PUSH(roots->regions, (RootRegion){0});
        *number = roots->regions.count;
    }
    RootRegion *region = &roots->regions.items[*number - 1];
    if (event->kind == MLPD_ROOT_UNREGISTER) {
        if (event->time > region->removed) region->removed = event->time;
        region->is_removed |= event->time >= region->added;
        return;
    }
    if (event->time < region->added) return;
    region->added = event->time;
    region->is_removed = event->time < region->removed;
    region->address = given->address;
    uint64_t extent = given->size ? given->size - 1 : 0;
    region->last_address =
        extent < UINT64_MAX - given->address ? given->address + extent : UINT64_MAX;
    region->key = given->key;
    region->source = given->source;
    region->description = label_of_text(roots->labels, given->name.data);
}

void heap_roots_add(HeapRoots *roots, const mlpd_event *event) {
    if (event->kind == MLPD_ROOT_REGISTER || event->kind == MLPD_ROOT_UNREGISTER) {
        if (event->time <= roots->shot->end) note_region(roots, event);
    } else if (!heapshot_holds(roots->shot, event)) {
        return;
    } else if (event->kind == MLPD_HEAP_ROOTS) {
        roots->has_slots = event->has & MLPD_HAS_SLOTS;
        for (uint32_t i = 0; i < event->as.heap_roots.root_count; i++)
            ARRAY_PUSH(roots->recorded, event->as.heap_roots.roots[i]);
    } else if (event->kind == MLPD_GC_MOVES) {
        const mlpd_gc_moves *moves = &event->as.gc_moves;
        for (uint32_t i = 0; i < moves->move_count; i++)
            *map_insert(&roots->moves, moves->moves[i].from) = moves->moves[i].to;
    }
}

/* -- Finding a slot's region -- */

static int compare_regions(const void *left, const void *right) {
    const RootRegion *a = left, *b = right;
    return COMPARE(a->address, b->address);
}

static void sort_regions(RootRegions *regions) {
    ARRAY_SORT(*regions, compare_regions);
    for (size_t i = 0, widest = 0; i < regions->count; i++) {
        if (regions->items[i].last_address > regions->items[widest].last_address) widest = i;
        regions->items[i].widest = widest;
    }
}

static void prepare_regions(HeapRoots *roots) {
    size_t count = 0;
    for (size_t i = 0; i < roots->regions.count; i++) {
        RootRegion region = roots->regions.items[i];
        if (!region.description) continue;
        if (region.is_removed)
            ARRAY_PUSH(roots->removed_regions, region);
        else
            roots->regions.items[count++] = region;
    }
    roots->regions.count = count;
    sort_regions(&roots->regions);
    sort_regions(&roots->removed_regions);
}

/* Regions can overlap, and then the nearest start wins. */
static RootRegion *region_of_slot(const RootRegions *regions, uint64_t slot) {
    size_t low = count_keys_up_to(regions->items, regions->count, sizeof(RootRegion),
                                  offsetof(RootRegion, address), slot);
    if (low == 0) return NULL;
    RootRegion *region = &regions->items[low - 1];
    if (slot > region->last_address) region = &regions->items[region->widest];
    return slot <= region->last_address ? region : NULL;
}

/* -- Naming owners -- */

/* Roots of one name have one owner. */
static uint32_t owner_named(HeapRoots *roots, const char *prefix, const char *name,
                            const char *kind, Tier tier) {
    Owner owner = {label_of_parts(roots->labels, prefix, name, ""), tier, kind};
    uint64_t *number = map_insert(&roots->owner_numbers, (uint64_t)owner.name * TIER_COUNT + tier);
    if (!*number) {
        ARRAY_PUSH(roots->owners, owner);
        *number = roots->owners.count;
    }
    return (uint32_t)*number - 1;
}

static uint32_t owner_for_thread(HeapRoots *roots, const char *prefix, uint64_t thread,
                                 const char *kind, Tier tier) {
    const char *name = mlpd_names_thread(roots->labels->names, thread, roots->shot->end);
    Formatted id = format_address(thread);
    return owner_named(roots, prefix, name && *name ? name : id.text, kind, tier);
}

static uint32_t owner_of_region(HeapRoots *roots, const RootRegion *region) {
    Labels *labels = roots->labels;
    const char *kind = mlpd_source_name(region->source);
    const char *description = label_text(labels, region->description);
    if (region->source == MLPD_SOURCE_STACK || region->source == MLPD_SOURCE_HANDLE)
        return owner_for_thread(roots, "stack of thread ", region->key, "stack", TIER_STACK);
    if (region->source == MLPD_SOURCE_THREAD_STATIC)
        return owner_for_thread(roots, "statics of thread ", region->key, kind, TIER_LASTING);
    if (region->source == MLPD_SOURCE_STATIC) {
        Label class_name = label_of_type(labels, region->key, roots->shot->end);
        return owner_named(roots, "static ", label_text(labels, class_name), kind, TIER_LASTING);
    }
    if (!kind) kind = "other";
    return owner_named(roots, *description ? description : kind, "", kind, TIER_LASTING);
}

/* The runtime reports as miscellaneous what it has pinned, which is what stacks point at. */
static uint32_t owner_of_flags(HeapRoots *roots, uint32_t flags) {
    if (flags & MLPD_ROOT_FLAG_STACK) return owner_named(roots, "stacks", "", "stack", TIER_STACK);
    if (flags & MLPD_ROOT_FLAG_FINALIZER)
        return owner_named(roots, "finalizer queue", "", "finalizer_queue", TIER_LASTING);
    if (flags & MLPD_ROOT_FLAG_HANDLE)
        return owner_named(roots, "GC handles", "", "gc_handle", TIER_LASTING);
    if (flags & MLPD_ROOT_FLAG_MISC)
        return owner_named(roots, "stacks and pinned roots", "", "misc", TIER_STACK);
    return owner_named(roots, "statics and other roots", "", "other", TIER_LASTING);
}

static OwnedRoot own_slot(HeapRoots *roots, uint64_t slot, uint32_t object) {
    RootRegion *region = region_of_slot(&roots->regions, slot);
    /* The stack of a thread that is ending is removed, and yet still scanned. */
    if (!region) region = region_of_slot(&roots->removed_regions, slot);
    if (!region)
        return (OwnedRoot){
            owner_named(roots, "roots in no known region", "", "other", TIER_LASTING), object,
            NO_OFFSET};
    if (!region->owner) region->owner = owner_of_region(roots, region) + 1;
    uint64_t offset = slot - region->address;
    bool has_offset = region->source == MLPD_SOURCE_STATIC && offset < NO_OFFSET;
    return (OwnedRoot){region->owner - 1, object, has_offset ? (uint32_t)offset : NO_OFFSET};
}

/* -- Resolving -- */

static uint32_t object_after_moves(const HeapRoots *roots, AddressIndex *objects,
                                   uint64_t address) {
    const uint64_t *to = roots->has_slots ? NULL : map_find(&roots->moves, address);
    for (int moves = 0; to && moves < MOST_MOVES_IN_A_PAUSE; moves++) {
        uint32_t object = address_index_find(objects, *to);
        if (object != NO_NODE) return object;
        to = map_find(&roots->moves, *to);
    }
    return address_index_find(objects, address);
}

static int compare_by_owner(const void *left, const void *right) {
    const OwnedRoot *a = left, *b = right;
    return COMPARE(a->owner, b->owner);
}

void heap_roots_resolve(HeapRoots *roots, AddressIndex *objects) {
    prepare_regions(roots);
    for (size_t i = 0; i < roots->recorded.count; i++) {
        mlpd_root root = roots->recorded.items[i];
        uint32_t object = object_after_moves(roots, objects, root.object);
        if (object == NO_NODE || (root.flags & MLPD_ROOT_FLAG_WEAK)) continue;
        OwnedRoot owned = roots->has_slots
                              ? own_slot(roots, root.slot, object)
                              : (OwnedRoot){owner_of_flags(roots, root.flags), object, NO_OFFSET};
        ARRAY_PUSH(roots->owned, owned);
    }
    ARRAY_SORT(roots->owned, compare_by_owner);
}

void heap_roots_free(HeapRoots *roots) {
    free(roots->owners.items);
    free(roots->owned.items);
    free(roots->recorded.items);
    free(roots->regions.items);
    free(roots->removed_regions.items);
    map_free(&roots->region_numbers);
    map_free(&roots->owner_numbers);
    map_free(&roots->moves);
}
