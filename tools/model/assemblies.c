#include "model/assemblies.h"

#include <string.h>

static bool is_one_of(const char *word, size_t length, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == length && memcmp(word, words[i], length) == 0) return true;
    return false;
}

/* -- The user's code --

   It is the entry assembly, and those that have its PublicKeyToken. For most programs that is
   "null", which sets apart all that is signed. Names decide only where keys cannot: for unsigned
   engines, before format 11, and for a method whose class the log lacks. */

/* For the name of an assembly, or the namespace that a name starts with. */
static bool has_platform_name(const char *name) {
    static const char *const prefixes[] = {
        "System",  "mscorlib", "netstandard", "Microsoft",   "Mono",        "Internal",
        "Interop", "I18N",     "FSharp",      "Xamarin",     "Java",        "Android",
        "Godot",   "Unity",    "GodotSharp",  "UnityEngine", "UnityEditor", "Meadow"};
    return is_one_of(name, strcspn(name, ".:/"), prefixes, COUNT_OF(prefixes));
}

/* The keys of the class libraries. A program that has one, such as xsp, only hosts the user's. */
static bool has_platform_key(const Image *image) {
    static const char *const keys[] = {"b77a5c561934e089", "b03f5f7f11d50a3a", "0738eb9f132ed756",
                                       "7cec85d7bea7798e", "cc7b13ffcd2ddd51", "adb9793829ddae60"};
    return image->key && is_one_of(image->key, strlen(image->key), keys, COUNT_OF(keys));
}

static bool is_program(const Image *image) {
    return ends_with(image->path, ".exe");
}

static const char *key_of(const Image *image) {
    return image->key ? image->key : "null";
}

/* `mono` loads the program first. Where a host embeds Mono, as on WebAssembly and Android, the
   platform's own assemblies come before it. */
static void consider_as_entry(Assemblies *assemblies, const Image *image) {
    const Image *images = assemblies->loads.images.items;
    const Image *entry = assemblies->entry ? &images[assemblies->entry - 1] : NULL;
    if (has_platform_key(image) || (has_platform_name(image->name) && !is_program(image))) {
        if (image == entry) assemblies->entry = 0;
    } else if (!entry || image->load.time < entry->load.time) {
        assemblies->entry = (size_t)(image - images) + 1;
    }
}

/* "Shop" covers Shop and Shop.Core, but not Shopping. */
static bool is_under(const char *name, const char *prefix) {
    return starts_with(name, prefix) && strchr(".:/`<[", name[strlen(prefix)]);
}

static bool is_image_under(const Image *image, const char *chosen) {
    return is_under(image->name, chosen) || strcmp(file_name_of(image->path), chosen) == 0;
}

bool is_users_image(const Assemblies *assemblies, const Image *image) {
    for (size_t i = 0; i < assemblies->code.count; i++)
        if (is_image_under(image, assemblies->code.items[i])) return true;
    if (assemblies->code.count) return false;
    if (is_program(image)) return true;
    if (!assemblies->entry) return false;
    const char *key = key_of(&assemblies->loads.images.items[assemblies->entry - 1]);
    if (image->key && strcmp(image->key, key) != 0) return false;
    return strcmp(key_of(image), "null") != 0 || !has_platform_name(image->name);
}

/* -- Classes and methods -- */

/* The key of the outermost class in a name, which has neither type arguments nor a wrapper's
   prefix. The runtime's own types are spelled as in C#, and count as System.Object. */
static uint64_t key_of_class(const char *name) {
    static const char *const keywords[] = {"object", "string", "bool",   "char",   "byte", "sbyte",
                                           "int",    "uint",   "int16",  "uint16", "long", "ulong",
                                           "single", "double", "intptr", "uintptr"};
    if (starts_with(name, "(wrapper ") && strstr(name, ") ")) name = strstr(name, ") ") + 2;
    /* A bracket at the very start is part of the name, as in <>f__AnonymousType0. */
    size_t length = *name ? 1 + strcspn(name + 1, "`<[/:") : 0;
    if (is_one_of(name, length, keywords, COUNT_OF(keywords)))
        length = strlen(name = "System.Object");
    return hash_bytes(name, length);
}

const Image *assembly_of(const Assemblies *assemblies, const char *name) {
    const Loads *loads = &assemblies->loads;
    const ClassHome *home = KEYED_FIND(assemblies->homes, key_of_class(name));
    return home ? image_of_class(loads, &loads->classes.items[home->first_load]) : NULL;
}

const Image *assembly_at(const Assemblies *assemblies, const char *name, uint64_t time) {
    const ClassHome *home = KEYED_FIND(assemblies->homes, key_of_class(name));
    size_t passed =
        home ? count_keys_up_to(home->images.items, home->images.count, sizeof(Moment), 0, time)
             : 0;
    return passed ? &assemblies->loads.images.items[home->images.items[passed - 1].id - 1]
                  : assembly_of(assemblies, name);
}

bool is_in_library(const Assemblies *assemblies, const char *name) {
    for (size_t i = 0; i < assemblies->code.count; i++)
        if (is_under(name, assemblies->code.items[i])) return false;
    const Image *image = assembly_of(assemblies, name);
    if (image) return !is_users_image(assemblies, image);
    return assemblies->code.count || has_platform_name(name) ||
           key_of_class(name) == key_of_class("object");
}

const char *unknown_code_name(const Assemblies *assemblies) {
    const Loads *loads = &assemblies->loads;
    for (size_t i = 0; i < assemblies->code.count && loads->classes.count; i++) {
        bool is_known = map_find(&assemblies->code_in_use, i);
        for (size_t at = 0; at < loads->images.count && !is_known; at++)
            is_known = is_image_under(&loads->images.items[at], assemblies->code.items[i]);
        if (!is_known) return assemblies->code.items[i];
    }
    return NULL;
}

uint64_t next_unload(const Assemblies *assemblies, const char *method, uint64_t time) {
    const ClassHome *home = KEYED_FIND(assemblies->homes, key_of_class(method));
    if (!home) return UINT64_MAX;
    size_t passed =
        count_keys_up_to(home->unloads.items, home->unloads.count, sizeof time, 0, time);
    return passed < home->unloads.count ? home->unloads.items[passed] : UINT64_MAX;
}

/* -- Learning -- */

void assemblies_add(Assemblies *assemblies, const mlpd_event *event) {
    const Image *image = loads_add(&assemblies->loads, event);
    if (image) {
        consider_as_entry(assemblies, image);
        assemblies->last_load = GREATER(assemblies->last_load, image->load.time);
    }
    if (event->kind != MLPD_CLASS_LOAD) return;
    const char *name = event->as.class_info.name.data;
    (void)KEYED_ITEM(assemblies->homes, key_of_class(name),
                     (ClassHome){.first_load = (uint32_t)assemblies->home_of_load.count});
    ARRAY_PUSH(assemblies->home_of_load, (uint32_t)assemblies->homes.at);
    for (size_t i = 0; i < assemblies->code.count; i++)
        if (is_under(name, assemblies->code.items[i])) map_insert(&assemblies->code_in_use, i);
}

/* Code runs only in a class that has a vtable. So where the log has those, an image without any
   was only inspected, as a build tool does with reference assemblies of the class library. */
static void note_unloads(Assemblies *assemblies) {
    const Loads *loads = &assemblies->loads;
    for (size_t i = 0; i < loads->classes.count; i++) {
        const Image *image = image_of_class(loads, &loads->classes.items[i]);
        if (!image || image->unloaded >= assemblies->last_load) continue;
        if (loads->vtables.count && !image->has_vtables) continue;
        ClassHome *home = &assemblies->homes.items[assemblies->home_of_load.items[i]];
        ARRAY_PUSH(home->unloads, image->unloaded);
        assemblies->has_reloads = true;
    }
    for (size_t i = 0; i < assemblies->homes.count; i++)
        ARRAY_SORT(assemblies->homes.items[i].unloads, compare_numbers);
}

/* Nearly every name is in one image, and needs no list. */
static void note_namesakes(Assemblies *assemblies) {
    const ClassLoad *classes = assemblies->loads.classes.items;
    for (size_t i = 0; i < assemblies->loads.classes.count; i++) {
        ClassHome *home = &assemblies->homes.items[assemblies->home_of_load.items[i]];
        if (classes[i].image &&
            (home->images.count || classes[i].image != classes[home->first_load].image))
            ARRAY_PUSH(home->images, (Moment){classes[i].load.time, classes[i].image});
    }
    for (size_t i = 0; i < assemblies->homes.count; i++)
        ARRAY_SORT(assemblies->homes.items[i].images, compare_numbers);
}

void assemblies_finish(Assemblies *assemblies) {
    loads_finish(&assemblies->loads);
    for (size_t i = 0; i < assemblies->loads.images.count; i++)
        consider_as_entry(assemblies, &assemblies->loads.images.items[i]);
    note_unloads(assemblies);
    note_namesakes(assemblies);
}

void assemblies_free(Assemblies *assemblies) {
    loads_free(&assemblies->loads);
    KEYED_FREE(assemblies->homes);
    release(assemblies->home_of_load.items);
}
