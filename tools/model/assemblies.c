#include "model/assemblies.h"

#include <string.h>

#include "base/text.h"

static bool is_one_of(const char *word, size_t length, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == length && memcmp(word, words[i], length) == 0) return true;
    return false;
}

/* For the name of an assembly, or the namespace that a name starts with. */
static bool has_library_prefix(const char *name) {
    static const char *const prefixes[] = {"System", "mscorlib",   "netstandard", "Microsoft",
                                           "Mono",   "Internal",   "Interop",     "I18N",
                                           "FSharp", "Xamarin",    "Java",        "Android",
                                           "Godot",  "GodotSharp", "UnityEngine", "Meadow"};
    return is_one_of(name, strcspn(name, ".:/"), prefixes, COUNT_OF(prefixes));
}

/* The key of the outermost class in a name, which has neither type arguments nor a wrapper's
   prefix. The runtime's own types are spelled as in C#, and count as System.Object. */
static uint64_t key_of_class(const char *name) {
    static const char *const keywords[] = {"object", "string", "bool",   "char",   "byte", "sbyte",
                                           "int",    "uint",   "int16",  "uint16", "long", "ulong",
                                           "single", "double", "intptr", "uintptr"};
    if (starts_with(name, "(wrapper ") && strstr(name, ") ")) name = strstr(name, ") ") + 2;
    size_t length = strcspn(name, "`<[/:");
    if (is_one_of(name, length, keywords, COUNT_OF(keywords)))
        length = strlen(name = "System.Object");
    return hash_bytes(name, length);
}

static Assembly *assembly_of_file(Assemblies *assemblies, const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    size_t length = strlen(name);
    if (length > 4 && (!strcmp(name + length - 4, ".dll") || !strcmp(name + length - 4, ".exe")))
        length -= 4;
    return KEYED_ITEM(assemblies->list, hash_bytes(name, length),
                      (Assembly){.name = format_text("%.*s", (int)length, name),
                                 .is_library = has_library_prefix(name)});
}

void assemblies_add(Assemblies *assemblies, const mlpd_event *event) {
    if (event->kind == MLPD_CLASS_LOAD) {
        const mlpd_class_info *class = &event->as.class_info;
        const uint64_t *known = map_find(&assemblies->of_image, class->image);
        if (!strchr("<[", *class->name.data))
            (void)KEYED_ITEM(assemblies->classes, key_of_class(class->name.data),
                             (ClassHome){class->image, known ? (size_t)*known : 0});
        return;
    }
    Assembly *assembly = assembly_of_file(assemblies, event->as.image.name.data);
    if (event->kind == MLPD_IMAGE_UNLOAD) {
        ARRAY_PUSH(assembly->unloads, event->time);
        return;
    }
    *map_insert(&assemblies->of_image, event->as.image.id) = assemblies->list.at + 1;
    assemblies->last_load = GREATER(assemblies->last_load, event->time);
}

void assemblies_finish(Assemblies *assemblies) {
    for (size_t i = 0; i < assemblies->list.count; i++) {
        ARRAY_SORT(assemblies->list.items[i].unloads, compare_numbers);
        assemblies->has_reloads |=
            next_unload(&assemblies->list.items[i], 0) < assemblies->last_load;
    }
    for (size_t i = 0; i < assemblies->classes.count; i++) {
        ClassHome *home = &assemblies->classes.items[i];
        const uint64_t *known = map_find(&assemblies->of_image, home->image);
        if (!home->assembly && known) home->assembly = (size_t)*known;
    }
}

void assemblies_free(Assemblies *assemblies) {
    for (size_t i = 0; i < assemblies->list.count; i++) {
        release(assemblies->list.items[i].name);
        release(assemblies->list.items[i].unloads.items);
    }
    KEYED_FREE(assemblies->list);
    KEYED_FREE(assemblies->classes);
    map_free(&assemblies->of_image);
}

const Assembly *assembly_of(const Assemblies *assemblies, const char *name) {
    const ClassHome *home = KEYED_FIND(assemblies->classes, key_of_class(name));
    return home && home->assembly ? &assemblies->list.items[home->assembly - 1] : NULL;
}

bool is_in_library(const Assemblies *assemblies, const char *name) {
    const Assembly *assembly = assembly_of(assemblies, name);
    if (assembly) return assembly->is_library;
    return has_library_prefix(name) || key_of_class(name) == key_of_class("object");
}

uint64_t next_unload(const Assembly *assembly, uint64_t time) {
    size_t passed =
        count_keys_up_to(assembly->unloads.items, assembly->unloads.count, sizeof time, 0, time);
    return passed < assembly->unloads.count ? assembly->unloads.items[passed] : UINT64_MAX;
}
