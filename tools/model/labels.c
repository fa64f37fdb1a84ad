#include "model/labels.h"

#include <stdlib.h>
#include <string.h>

#include "base/units.h"

typedef const char *LookUp(const mlpd_names *names, uint64_t id, uint64_t time);

/* In place of a label: the id has several definitions, so the time decides. */
#define REUSED_ID UINT64_MAX

const char *label_text(const Labels *labels, Label label) {
    return label ? labels->texts.items[label - 1] : NULL;
}

Label label_of_text(Labels *labels, const char *text) {
    for (uint64_t key = hash_text(text);; key++) {
        uint64_t *label = map_insert(&labels->by_text, key);
        if (!*label) {
            ARRAY_PUSH(labels->texts, copy_string(text));
            *label = labels->texts.count;
        }
        if (strcmp(label_text(labels, (Label)*label), text) == 0) return (Label)*label;
    }
}

/* A definition is known by the address of its text, so that the text is hashed only once. */
static Label label_of_definition(Labels *labels, const char *name, uint64_t id) {
    if (!name) return label_of_text(labels, id ? format_address(id).text : "(unresolved)");
    uint64_t *label = map_insert(&labels->by_definition, (uintptr_t)name);
    if (!*label) *label = label_of_text(labels, name);
    return (Label)*label;
}

static Label label_of_id(Labels *labels, Map *known, LookUp *look_up, uint64_t id, uint64_t time) {
    uint64_t *label = map_insert(known, id);
    if (!*label) {
        const char *first = look_up(labels->names, id, 0);
        bool is_reused = first != look_up(labels->names, id, UINT64_MAX);
        *label = is_reused ? REUSED_ID : label_of_definition(labels, first, id);
    }
    if (*label != REUSED_ID) return (Label)*label;
    return label_of_definition(labels, look_up(labels->names, id, time), id);
}

Label label_of_parts(Labels *labels, const char *first, const char *second, const char *third) {
    char *text = format_text("%s%s%s", first, second, third);
    Label label = label_of_text(labels, text);
    free(text);
    return label;
}

Label label_of_method(Labels *labels, uint64_t method, uint64_t time) {
    return label_of_id(labels, &labels->by_method, mlpd_names_method, method, time);
}

/* A vtable can stand for one class, then another, then the first again, so it is resolved each
   time. */
Label label_of_type(Labels *labels, uint64_t type, uint64_t time) {
    uint64_t class_id = mlpd_names_class_of(labels->names, type, time);
    return label_of_id(labels, &labels->by_class, mlpd_names_class, class_id, time);
}

void labels_free(Labels *labels) {
    for (size_t i = 0; i < labels->texts.count; i++) free(labels->texts.items[i]);
    free(labels->texts.items);
    map_free(&labels->by_text);
    map_free(&labels->by_definition);
    map_free(&labels->by_method);
    map_free(&labels->by_class);
}
