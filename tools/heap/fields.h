/* What the references of a heap are called. */
#ifndef HEAP_FIELDS_H
#define HEAP_FIELDS_H

#include "heap/graph.h"

/* Where a reference is stored. It outlives the graph, and is named only if it is shown, since that
   reads assemblies. */
typedef struct Field {
    Label holder;     /* the class of an object, or the name of an owner */
    Label class_name; /* whose field or static it is; NO_LABEL for other roots */
    uint32_t offset;  /* or NO_OFFSET */
    uint32_t stride;  /* if it stands for several offsets, what divides their distances; else 0 */
    bool is_root;
    const Heapshot *shot;
} Field;

Field field_at(const HeapGraph *graph, uint32_t node, uint32_t offset);

/* Lets it stand for another offset in the same class too. */
void field_merge(Field *field, uint32_t offset);

/* Such as "all"; NULL if it is unknown, one of several, or a plain element of an array. */
const char *field_text(const Recording *recording, Field field);

/* With its holder: "Hub.all", "static Host.Shutdown", "Hub+16", or just the holder. */
const char *place_text(const Recording *recording, Field field);

/* One for each field, and the same for a thread static of any thread. Going by its name reads
   assemblies, but holds across builds, whose offsets can differ. */
Label place_label(const Recording *recording, Field field, bool by_name);

static inline bool is_own_class(Labels *labels, Label class_name) {
    return !label_is(labels, class_name, IS_FOREIGN | IS_ARRAY);
}

/* The insides of collections and delegates, which tell nothing of what is kept. */
bool is_plumbing(Labels *labels, Label class_name);

#endif
