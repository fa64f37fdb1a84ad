/* What the runtime loaded: images, their classes, and the vtables and statics of those. This is the
   identity of a class, which its name is not. Ids are used again, so each is resolved by its time.
 */
#ifndef MODEL_LOADS_H
#define MODEL_LOADS_H

#include "base/kinds.h"
#include "base/map.h"

#define LOAD_KINDS                                                                                 \
    (KIND(IMAGE_LOAD) | KIND(IMAGE_UNLOAD) | KIND(ASSEMBLY_LOAD) | KIND(CLASS_LOAD) |              \
     KIND(VTABLE_LOAD) | KIND(ROOT_REGISTER) | KIND(DOMAIN_UNLOAD))

/* Something that happened to an id. */
typedef struct Moment {
    uint64_t time, id;
} Moment;

typedef struct Image {
    Moment load;
    uint64_t unloaded; /* once finished: the time, or UINT64_MAX */
    const char *path;  /* as the log has it; for one that was loaded from bytes, "data-0x..." */
    const char *mvid;  /* NULL if the format has none; "" if it was emitted, and so has no file */
    const char *name;  /* its file's, without the folder and the ending; else its assembly's */
    const char *key;   /* its assembly's PublicKeyToken, which can be "null"; NULL if unknown */
    bool has_vtables;  /* once finished */
} Image;

typedef struct ClassLoad {
    Moment load;
    uint64_t image_id;
    uint32_t image; /* from 1, or 0 if unknown; until finished, a guess */
} ClassLoad;

typedef struct VtableLoad {
    Moment load;
    uint64_t class_id, domain;
    /* Once finished. */
    uint64_t begun;        /* its event comes only after those of its base classes */
    uint64_t static_bytes; /* of its root region, or 0 if it has none */
    uint32_t class_load;   /* from 1, or 0 if unknown */
} VtableLoad;

typedef struct StaticRegion {
    Moment vtable;
    uint64_t bytes;
} StaticRegion;

/* Starts as all zero. The lists are in the order in which the events came. */
typedef struct Loads {
    ARRAY(Image) images;
    ARRAY(ClassLoad) classes;
    ARRAY(VtableLoad) vtables;
    ARRAY(Moment) domain_unloads;
    /* Private. */
    ARRAY(Moment) image_unloads;
    ARRAY(StaticRegion) regions;
    Map latest_by_id, latest_by_name; /* of the images, from 1 */
} Loads;

/* Returns the image that the event is about, if it told of its path or its key; else NULL. */
const Image *loads_add(Loads *loads, const mlpd_event *event);
void loads_finish(Loads *loads);
void loads_free(Loads *loads);

static inline const Image *image_of_class(const Loads *loads, const ClassLoad *class) {
    return class->image ? &loads->images.items[class->image - 1] : NULL;
}

/* What its file is called, or would be if it was loaded from bytes. */
const char *image_file_name(const Image *image);

/* The end of a path, after its last slash or backslash. */
const char *file_name_of(const char *path);

#endif
