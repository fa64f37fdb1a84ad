#include "activity/compilation.h"

#include <string.h>

#include "model/sites.h"

#define DOMAIN_KINDS (KIND(DOMAIN_LOAD) | KIND(DOMAIN_UNLOAD) | KIND(DOMAIN_NAME))

static bool takes(const Compilation *compilation, uint64_t time, const char *name) {
    return filter_has_time(compilation->filter, compilation->recording, time) &&
           filter_matches(compilation->filter, name);
}

static Label assembly_label(const Recording *recording, Label method) {
    Labels *labels = recording->labels;
    if (label_is(labels, method, IS_WRAPPER)) return label_of_lasting_text(labels, "(wrappers)");
    const Assembly *assembly = assembly_of(&recording->assemblies, label_text(labels, method));
    return assembly ? label_of_lasting_text(labels, assembly->name) : NO_LABEL;
}

static void add_method(Compilation *compilation, const mlpd_event *event) {
    const mlpd_method_jit *jit = &event->as.method_jit;
    if (!takes(compilation, event->time, jit->name.data)) return;
    compilation->only_named += !jit->size;
    if (!jit->size) return;
    Label name = label_of_text(compilation->recording->labels, jit->name.data);
    Label assembly = assembly_label(compilation->recording, name);
    ARRAY_PUSH(compilation->methods, (CompiledMethod){event->time, jit->size, name, assembly});
    tally_add(&compilation->assemblies, assembly, 0, (Sums){1, jit->size, 0});
}

/* "Shop, Version=1.0.0.0, ..." is Shop. */
static Label simple_name(Labels *labels, const char *full_name) {
    char *name = copy_string(full_name);
    name[strcspn(name, ",")] = '\0';
    Label label = label_of_text(labels, name);
    free(name);
    return label;
}

static void add_load(Compilation *compilation, const mlpd_event *event) {
    Labels *labels = compilation->recording->labels;
    bool is_domain = is_among(event, DOMAIN_KINDS), is_image = event->kind == MLPD_IMAGE_LOAD;
    uint64_t id = is_domain  ? event->as.domain.id
                  : is_image ? event->as.image.id
                             : event->as.assembly.id;
    uint64_t *latest = map_insert(&compilation->latest_loads[is_domain], id);
    if (is_among(event, KIND(ASSEMBLY_LOAD) | KIND(IMAGE_LOAD) | KIND(DOMAIN_LOAD))) {
        Label name = is_domain  ? NO_LABEL
                     : is_image ? label_of_text(labels, event->as.image.name.data)
                                : simple_name(labels, event->as.assembly.name.data);
        ARRAY_PUSH(compilation->loads,
                   (Load){.time = event->time, .name = name, .is_domain = is_domain});
        *latest = compilation->loads.count;
    } else if (*latest && event->kind == MLPD_DOMAIN_NAME) {
        compilation->loads.items[*latest - 1].name =
            label_of_text(labels, event->as.domain.name.data);
    } else if (*latest) {
        compilation->loads.items[*latest - 1].unload_time = event->time;
        compilation->loads.items[*latest - 1].is_unloaded = true;
        *latest = 0;
    }
}

static void add(void *self, const mlpd_event *event) {
    Compilation *compilation = self;
    if (event->kind == MLPD_METHOD_JIT)
        add_method(compilation, event);
    else if (event->kind != MLPD_CODE_BUFFER)
        add_load(compilation, event);
    else if (takes(compilation, event->time, event->as.code_buffer.name.data))
        sums_add(&compilation->helpers, (Sums){1, event->as.code_buffer.size, 0});
}

static bool finish(void *self) {
    Compilation *compilation = self;
    size_t kept = 0;
    for (size_t i = 0; i < compilation->loads.count; i++) {
        Load load = compilation->loads.items[i];
        const char *name = label_text(compilation->recording->labels, load.name);
        if (takes(compilation, load.time, name ? name : ""))
            compilation->loads.items[kept++] = load;
    }
    compilation->loads.count = kept;
    ARRAY_SORT(compilation->methods, compare_numbers);
    tally_rank(&compilation->assemblies, ranking_of(compilation->filter));
    return false;
}

/* Before format 11 a log has no assemblies, so their images stand for them. */
void compilation_init(Compilation *compilation, const Recording *recording, const Filter *filter) {
    uint64_t kinds = KIND(METHOD_JIT) | KIND(CODE_BUFFER) | DOMAIN_KINDS;
    kinds |= recording->kinds & KIND(ASSEMBLY_LOAD) ? KIND(ASSEMBLY_LOAD) | KIND(ASSEMBLY_UNLOAD)
                                                    : KIND(IMAGE_LOAD);
    *compilation = (Compilation){
        .analysis = {.kinds = kinds, .order = TIME_ORDER, .add = add, .finish = finish},
        .recording = recording,
        .filter = filter};
}

void compilation_free(Compilation *compilation) {
    free(compilation->methods.items);
    free(compilation->loads.items);
    tally_free(&compilation->assemblies);
    map_free(&compilation->latest_loads[0]);
    map_free(&compilation->latest_loads[1]);
}

size_t compiled_before(const Compilation *compilation, uint64_t time) {
    return time ? count_keys_up_to(compilation->methods.items, compilation->methods.count,
                                   sizeof(CompiledMethod), 0, time - 1)
                : 0;
}
