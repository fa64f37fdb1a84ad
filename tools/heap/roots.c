#include "heap/roots.h"

#include <stdlib.h>
#include <string.h>

#include "base/units.h"

/* A pause holds at most a few collections, and each can move an object twice. */
enum { MOST_MOVES_IN_A_PAUSE = 8 };

/* -- Gathering -- */

/* One thread can free an address that another then registers, so times decide, not file order. */
static void note_region(HeapRoots *roots, const mlpd_event *event) {
    const mlpd_root_region *given = &event->as.root_region;
    RootRegion *region = KEYED_ITEM(roots->by_address, given->address, (RootRegion){0});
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
    region->description = label_of_text(roots->recording->labels, given->name.data);
}

void heap_roots_add(HeapRoots *roots, const mlpd_event *event) {
    if (is_among(event, REGION_KINDS)) {
        if (!is_after_heapshot(roots->shot, event)) note_region(roots, event);
    } else if (!heapshot_holds(roots->shot, event)) {
        return;
    } else if (event->kind == MLPD_HEAP_ROOTS) {
        roots->are_recorded = true;
        roots->have_slots = event->has & MLPD_HAS_SLOTS;
        for (uint32_t i = 0; i < event->as.heap_roots.root_count; i++)
            ARRAY_PUSH(roots->recorded, event->as.heap_roots.roots[i]);
    } else if (event->kind == MLPD_GC_MOVES && !roots->have_slots) {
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
    for (size_t i = 0; i < roots->by_address.count; i++) {
        RootRegion region = roots->by_address.items[i];
        RootRegions *list = region.is_removed ? &roots->removed_regions : &roots->regions;
        if (region.description) ARRAY_PUSH(*list, region);
    }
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

/* Roots of one name have one owner. Its name is put together only once, since it can be long. */
static uint32_t owner_for(HeapRoots *roots, const char *prefix, Owner owner) {
    uint64_t key = (uint64_t)owner.name << 32 | owner.standing << 16 | owner.tier << 1 | !*prefix;
    size_t known = roots->owners.count;
    Owner *found = KEYED_ITEM(roots->owners, key, owner);
    Labels *labels = roots->recording->labels;
    if (roots->owners.count > known)
        found->name = label_of_parts(labels, prefix, label_text(labels, owner.name), "");
    return (uint32_t)roots->owners.at;
}

static uint32_t owner_named(HeapRoots *roots, const char *name, const char *kind, Tier tier) {
    Label label = label_of_lasting_text(roots->recording->labels, name);
    return owner_for(roots, "", (Owner){label, tier, OTHER_ROOT, kind, NO_LABEL});
}

static Label label_of_thread(const HeapRoots *roots, uint64_t id) {
    const Recording *recording = roots->recording;
    const char *name = thread_name_at(&recording->threads, id, roots->shot->end);
    return name && *name ? label_of_lasting_text(recording->labels, name)
                         : label_of_text(recording->labels, format_address(id).text);
}

static uint32_t owner_of_region(HeapRoots *roots, const RootRegion *region) {
    Labels *labels = roots->recording->labels;
    const char *kind = mlpd_source_name(region->source);
    Owner owner = {region->description, TIER_LASTING, OTHER_ROOT, kind ? kind : "other", NO_LABEL};
    switch (region->source) {
    case MLPD_SOURCE_STACK:
    case MLPD_SOURCE_HANDLE:
        owner =
            (Owner){label_of_thread(roots, region->key), TIER_STACK, OTHER_ROOT, "stack", NO_LABEL};
        return owner_for(roots, "stack of thread ", owner);
    case MLPD_SOURCE_THREAD_STATIC:
        owner.name = label_of_thread(roots, region->key);
        owner.standing = THREAD_STATIC;
        return owner_for(roots, "statics of thread ", owner);
    case MLPD_SOURCE_STATIC:
        owner.class_name = owner.name = label_of_type(labels, region->key, roots->shot->end);
        owner.standing = label_is(labels, owner.name, IS_FOREIGN) ? LIBRARY_STATIC : OWN_STATIC;
        return owner_for(roots, "static ", owner);
    default:
        if (region->source == MLPD_SOURCE_EPHEMERON) owner.tier = TIER_EPHEMERON;
        if (region->source == MLPD_SOURCE_FINALIZER_QUEUE) owner.tier = TIER_STACK;
        if (!*label_text(labels, owner.name)) owner.name = label_of_text(labels, owner.kind);
        return owner_for(roots, "", owner);
    }
}

/* The runtime reports as miscellaneous what it has pinned, which is what stacks point at. */
static uint32_t owner_of_flags(HeapRoots *roots, uint32_t flags) {
    if (flags & MLPD_ROOT_FLAG_STACK) return owner_named(roots, "stacks", "stack", TIER_STACK);
    if (flags & MLPD_ROOT_FLAG_FINALIZER)
        return owner_named(roots, "finalizer queue", "finalizer_queue", TIER_STACK);
    if (flags & MLPD_ROOT_FLAG_HANDLE)
        return owner_named(roots, "GC handles", "gc_handle", TIER_LASTING);
    if (flags & MLPD_ROOT_FLAG_MISC)
        return owner_named(roots, "stacks and pinned roots", "misc", TIER_STACK);
    return owner_named(roots, "statics and other roots", "other", TIER_LASTING);
}

static OwnedRoot own_slot(HeapRoots *roots, uint64_t slot, uint32_t object) {
    RootRegion *region = region_of_slot(&roots->regions, slot);
    /* The stack of a thread that is ending is removed, and yet still scanned. */
    if (!region) region = region_of_slot(&roots->removed_regions, slot);
    if (!region)
        return (OwnedRoot){owner_named(roots, "roots in no known region", "other", TIER_LASTING),
                           object, NO_OFFSET};
    if (!region->owner) region->owner = owner_of_region(roots, region) + 1;
    uint64_t offset = slot - region->address;
    bool has_offset =
        (region->source == MLPD_SOURCE_STATIC || region->source == MLPD_SOURCE_THREAD_STATIC) &&
        offset < NO_OFFSET;
    return (OwnedRoot){region->owner - 1, object, has_offset ? (uint32_t)offset : NO_OFFSET};
}

/* -- Resolving -- */

static uint32_t object_after_moves(const HeapRoots *roots, AddressIndex *objects,
                                   uint64_t address) {
    const uint64_t *to = roots->have_slots ? NULL : map_find(&roots->moves, address);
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
        OwnedRoot owned = roots->have_slots
                              ? own_slot(roots, root.slot, object)
                              : (OwnedRoot){owner_of_flags(roots, root.flags), object, NO_OFFSET};
        ARRAY_PUSH(roots->owned, owned);
    }
    ARRAY_SORT(roots->owned, compare_by_owner);
}

void heap_roots_free(HeapRoots *roots) {
    KEYED_FREE(roots->owners);
    release(roots->owned.items);
    release(roots->recorded.items);
    release(roots->regions.items);
    release(roots->removed_regions.items);
    KEYED_FREE(roots->by_address);
    map_free(&roots->moves);
}
