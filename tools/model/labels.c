#include "model/labels.h"

#include <string.h>

#include "base/readable.h"
#include "base/units.h"

/* In place of a label: the id has several meanings, so the time decides. */
#define REUSED_ID UINT64_MAX

void labels_add(Labels *labels, const mlpd_event *event) {
    if (event->kind == MLPD_CLASS_LOAD) learn_from_name(event->as.class_info.name.data);
    if (event->kind == MLPD_METHOD_JIT) {
        learn_from_name(event->as.method_jit.name.data);
        ARRAY_PUSH(labels->namings, (Naming){event->as.method_jit.method, event->time});
        labels->were_guessed_wrong |=
            map_find(&labels->by_method, event->as.method_jit.method) != NULL;
        return;
    }
    size_t count = labels->by_type.count;
    uint64_t *label =
        map_insert(&labels->by_type,
                   event->kind == MLPD_VTABLE_LOAD ? event->as.vtable.id : event->as.class_info.id);
    if (labels->by_type.count == count) *label = REUSED_ID;
}

/* -- Texts -- */

const char *label_text(const Labels *labels, Label label) {
    return label ? labels->texts.items[label - 1] : NULL;
}

Label label_of_text(Labels *labels, const char *text) {
    for (uint64_t key = hash_bytes(text, strlen(text));; key++) {
        size_t index = map_index(&labels->by_text, key);
        if (index == labels->texts.count) {
            ARRAY_PUSH(labels->texts, copy_string(text));
            ARRAY_PUSH(labels->traits, 0);
        }
        if (strcmp(labels->texts.items[index], text) == 0) return (Label)index + 1;
    }
}

Label label_of_parts(Labels *labels, const char *first, const char *second, const char *third) {
    char *text = format_text("%s%s%s", first, second, third);
    Label label = label_of_text(labels, text);
    release(text);
    return label;
}

Label label_by_address(Labels *labels, Map *known, const char *text) {
    uint64_t *label = map_insert(known, (uintptr_t)text);
    if (!*label) *label = label_of_text(labels, text);
    return (Label)*label;
}

Label label_of_lasting_text(Labels *labels, const char *text) {
    return label_by_address(labels, &labels->by_address, text);
}

static unsigned find_traits(const Labels *labels, const char *name) {
    const char *bracket = starts_with(name, "(wrapper ") ? strstr(name, ") ") : NULL;
    const char *method = bracket ? bracket + 2 : name;
    unsigned traits = HAS_TRAITS;
    if (starts_with(name, "(wrapper ")) traits |= IS_WRAPPER;
    if (starts_with(name, "(wrapper managed-to-native) ")) traits |= IS_NATIVE;
    if (*name == '(' || *name == '[' || starts_with(name, "0x") ||
        is_in_library(labels->assemblies, name))
        traits |= IS_FOREIGN;
    if (*name && name[strlen(name) - 1] == ']') traits |= IS_ARRAY;
    if (starts_with(method, "System.Threading.Monitor:")) traits |= IS_MONITOR;
    if (starts_with(method, "System.Runtime.InteropServices.GCHandle:")) traits |= IS_HANDLE;
    if (starts_with(name, "(wrapper alloc) ") ||
        (bracket && starts_with(method, "object:__icall_wrapper_")))
        traits |= IS_ALLOCATOR;
    return traits;
}

bool label_is(Labels *labels, Label label, unsigned traits) {
    if (!label) return false;
    uint8_t *known = &labels->traits.items[label - 1];
    if (!*known) *known = (uint8_t)find_traits(labels, label_text(labels, label));
    return *known & traits;
}

/* When a method was named matters only if its assembly may have been replaced since. */
static void date_definitions(Labels *labels) {
    for (size_t i = 0; labels->assemblies->has_reloads && i < labels->namings.count; i++) {
        Naming naming = labels->namings.items[i];
        const char *name = mlpd_names_method(labels->names, naming.method, naming.time);
        Definition *definition = KEYED_ITEM(labels->definitions, (uintptr_t)name, (Definition){0});
        definition->time = GREATER(definition->time, naming.time);
    }
}

void labels_finish(Labels *labels) {
    date_definitions(labels);
    bool are_wrong = labels->were_guessed_wrong || labels->assemblies->has_reloads;
    for (size_t i = 0; i < labels->traits.count; i++) {
        uint8_t *traits = &labels->traits.items[i];
        are_wrong |= *traits && *traits != find_traits(labels, labels->texts.items[i]);
        *traits = 0;
    }
    labels->were_guessed_wrong = are_wrong && labels->texts.count;
    if (!labels->were_guessed_wrong) return;
    map_free(&labels->by_method);
    for (size_t i = 0; i < labels->definitions.count; i++)
        labels->definitions.items[i].label = NO_LABEL;
}

/* -- Ids -- */

static Label label_of_unnamed(Labels *labels, uint64_t id) {
    return label_of_text(labels, id ? format_address(id).text : "(unresolved)");
}

static Definition *definition_named(Labels *labels, const char *name) {
    Definition *definition = KEYED_ITEM(labels->definitions, (uintptr_t)name, (Definition){0});
    if (definition->label) return definition;
    definition->label = label_of_text(labels, name);
    definition->doubted_from = next_unload(labels->assemblies, name, definition->time);
    return definition;
}

Label lasting_label_of_method(Labels *labels, uint64_t method) {
    uint64_t *label = map_insert(&labels->by_method, method);
    if (!*label) {
        const char *name = mlpd_names_method(labels->names, method, 0);
        const Definition *first = name ? definition_named(labels, name) : NULL;
        bool lasts = name == mlpd_names_method(labels->names, method, UINT64_MAX) &&
                     (!first || first->doubted_from == UINT64_MAX);
        *label = !lasts ? REUSED_ID : first ? first->label : label_of_unnamed(labels, method);
    }
    return *label == REUSED_ID ? NO_LABEL : (Label)*label;
}

Label label_of_method(Labels *labels, uint64_t method, uint64_t time) {
    Label label = lasting_label_of_method(labels, method);
    if (label) return label;
    const char *name = mlpd_names_method(labels->names, method, time);
    Definition *definition = definition_named(labels, name);
    if (time <= definition->doubted_from) return definition->label;
    labels->has_doubts = true;
    if (!definition->doubted_label)
        definition->doubted_label = label_of_parts(labels, name, DOUBT_MARK, "");
    return definition->doubted_label;
}

static bool is_reused(const Labels *labels, uint64_t type) {
    const uint64_t *label = map_find(&labels->by_type, type);
    return label && *label == REUSED_ID;
}

Label label_of_type(Labels *labels, uint64_t type, uint64_t time) {
    uint64_t *known = map_insert(&labels->by_type, type);
    if (*known && *known != REUSED_ID) return (Label)*known;
    uint64_t class_id = mlpd_names_class_of(labels->names, type, time);
    const char *name = mlpd_names_class(labels->names, class_id, time);
    Label label = name ? label_of_lasting_text(labels, name) : label_of_unnamed(labels, class_id);
    if (!*known) *known = is_reused(labels, class_id) ? REUSED_ID : label;
    return label;
}

Label lasting_label_of_type(Labels *labels, uint64_t type) {
    Label label = label_of_type(labels, type, 0);
    return is_reused(labels, type) ? NO_LABEL : label;
}

void labels_free(Labels *labels) {
    for (size_t i = 0; i < labels->texts.count; i++) release(labels->texts.items[i]);
    release(labels->texts.items);
    release(labels->traits.items);
    release(labels->namings.items);
    KEYED_FREE(labels->definitions);
    map_free(&labels->by_text);
    map_free(&labels->by_address);
    map_free(&labels->by_method);
    map_free(&labels->by_type);
}
