#include "model/loads.h"

#include <string.h>

#include "base/text.h"

const char *file_name_of(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\') name = path + 1;
    return name;
}

const char *image_file_name(const Image *image) {
    const char *name = file_name_of(image->path);
    return starts_with(name, "data-") ? format_text("%s.dll", image->name) : name;
}

static Image *add_image(Loads *loads, const mlpd_event *event) {
    const mlpd_image *given = &event->as.image;
    const char *name = file_name_of(given->name.data);
    size_t length = strlen(name);
    if (ends_with(name, ".dll") || ends_with(name, ".exe")) length -= strlen(".dll");
    ARRAY_PUSH(loads->images,
               (Image){.load = {event->time, given->id},
                       .unloaded = UINT64_MAX,
                       .path = copy_string(given->name.data),
                       .mvid = event->has & MLPD_HAS_MVID ? copy_string(given->mvid.data) : NULL,
                       .name = format_text("%.*s", (int)length, name)});
    *map_insert(&loads->latest_by_id, given->id) = loads->images.count;
    *map_insert(&loads->latest_by_name, hash_bytes(name, length)) = loads->images.count;
    return &ARRAY_LAST(loads->images);
}

/* The name is like "Shop, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null". Before format 14
   only that tells which image the assembly has. */
static Image *add_assembly(Loads *loads, const mlpd_assembly *assembly) {
    static const char key_prefix[] = "PublicKeyToken=";
    const char *name = assembly->name.data, *key = strstr(name, key_prefix);
    size_t length = strcspn(name, ",");
    const uint64_t *number = assembly->image
                                 ? map_find(&loads->latest_by_id, assembly->image)
                                 : map_find(&loads->latest_by_name, hash_bytes(name, length));
    Image *image = number ? &loads->images.items[*number - 1] : NULL;
    if (!image || image->key || !key) return NULL;
    key += strlen(key_prefix);
    image->key = format_text("%.*s", (int)strcspn(key, ","), key);
    if (starts_with(image->name, "data-")) image->name = format_text("%.*s", (int)length, name);
    return image;
}

const Image *loads_add(Loads *loads, const mlpd_event *event) {
    uint64_t time = event->time;
    if (event->kind == MLPD_IMAGE_LOAD) return add_image(loads, event);
    if (event->kind == MLPD_ASSEMBLY_LOAD) return add_assembly(loads, &event->as.assembly);
    if (event->kind == MLPD_CLASS_LOAD) {
        const mlpd_class_info *class = &event->as.class_info;
        const uint64_t *image = map_find(&loads->latest_by_id, class->image);
        ARRAY_PUSH(loads->classes,
                   (ClassLoad){{time, class->id}, class->image, image ? (uint32_t)*image : 0});
    } else if (event->kind == MLPD_VTABLE_LOAD) {
        const mlpd_vtable *vtable = &event->as.vtable;
        ARRAY_PUSH(loads->vtables,
                   (VtableLoad){{time, vtable->id}, vtable->class_id, vtable->domain, time, 0, 0});
    } else if (event->kind == MLPD_IMAGE_UNLOAD) {
        ARRAY_PUSH(loads->image_unloads, (Moment){time, event->as.image.id});
    } else if (event->kind == MLPD_DOMAIN_UNLOAD) {
        ARRAY_PUSH(loads->domain_unloads, (Moment){time, event->as.domain.id});
    } else if (event->as.root_region.source == MLPD_SOURCE_STATIC) {
        const mlpd_root_region *region = &event->as.root_region;
        ARRAY_PUSH(loads->regions, (StaticRegion){{time, region->key}, region->size});
    }
    return NULL;
}

/* -- What an id meant at a time -- */

typedef struct Meaning {
    Moment load;
    uint32_t number; /* in its list, from 1 */
} Meaning;

typedef ARRAY(Meaning) Meanings;

static int compare_moments(const void *left, const void *right) {
    const Moment *a = left, *b = right;
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(a->time, b->time);
}

/* For items that start with their Moment. */
static Meanings meanings_of(const void *items, size_t count, size_t item_size) {
    Meanings meanings = {0};
    for (size_t i = 0; i < count; i++) {
        const Moment *load = (const void *)((const char *)items + i * item_size);
        ARRAY_PUSH(meanings, (Meaning){*load, (uint32_t)i + 1});
    }
    ARRAY_SORT(meanings, compare_moments);
    return meanings;
}

#define MEANINGS_OF(array) meanings_of((array).items, (array).count, ITEM_SIZE(array))

/* Of the loads of this id, the latest up to the time or the next after it, whichever is preferred
   and exists; 0 if there is none. */
static uint32_t meaning_at(const Meanings *meanings, Moment moment, bool prefers_next) {
    size_t low = 0, high = meanings->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_moments(&meanings->items[middle], &moment) < !prefers_next)
            low = middle + 1;
        else
            high = middle;
    }
    bool has_before = low && meanings->items[low - 1].load.id == moment.id;
    bool has_next = low < meanings->count && meanings->items[low].load.id == moment.id;
    if (has_next && (prefers_next || !has_before)) return meanings->items[low].number;
    return has_before ? meanings->items[low - 1].number : 0;
}

static void resolve_images(Loads *loads) {
    Meanings images = MEANINGS_OF(loads->images);
    for (size_t i = 0; i < loads->classes.count; i++) {
        ClassLoad *class = &loads->classes.items[i];
        class->image = meaning_at(&images, (Moment){class->load.time, class->image_id}, false);
    }
    for (size_t i = 0; i < loads->image_unloads.count; i++) {
        Moment unload = loads->image_unloads.items[i];
        uint32_t image = meaning_at(&images, unload, false);
        if (image) loads->images.items[image - 1].unloaded = unload.time;
    }
    release(images.items);
}

/* A class's statics are registered while its vtable is being made, and so before its event. */
static void resolve_vtables(Loads *loads) {
    Meanings classes = MEANINGS_OF(loads->classes), vtables = MEANINGS_OF(loads->vtables);
    for (size_t i = 0; i < loads->vtables.count; i++) {
        VtableLoad *vtable = &loads->vtables.items[i];
        vtable->class_load =
            meaning_at(&classes, (Moment){vtable->load.time, vtable->class_id}, false);
        uint32_t image =
            vtable->class_load ? loads->classes.items[vtable->class_load - 1].image : 0;
        if (image) loads->images.items[image - 1].has_vtables = true;
    }
    for (size_t i = 0; i < loads->regions.count; i++) {
        StaticRegion region = loads->regions.items[i];
        uint32_t number = meaning_at(&vtables, region.vtable, true);
        VtableLoad *vtable = number ? &loads->vtables.items[number - 1] : NULL;
        if (!vtable) continue;
        vtable->static_bytes = region.bytes;
        vtable->begun = LESSER(vtable->begun, region.vtable.time);
    }
    release(classes.items);
    release(vtables.items);
}

void loads_finish(Loads *loads) {
    resolve_images(loads);
    resolve_vtables(loads);
}

void loads_free(Loads *loads) {
    release(loads->images.items);
    release(loads->classes.items);
    release(loads->vtables.items);
    release(loads->regions.items);
}
