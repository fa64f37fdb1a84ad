#include "activity/compilation.h"

#include <string.h>

#include "model/sites.h"

enum { MANY_DYNAMIC_METHODS = 100, QUARTERS = 4 };

#define DOMAIN_KINDS (KIND(DOMAIN_LOAD) | KIND(DOMAIN_UNLOAD) | KIND(DOMAIN_NAME))
#define ASSEMBLY_LOAD_KINDS (KIND(ASSEMBLY_LOAD) | KIND(ASSEMBLY_UNLOAD))

/* -- Events -- */

/* "Shop, Version=1.0.0.0, ..." is Shop. */
static Label simple_name(Labels *labels, const char *full_name) {
    char *name = copy_string(full_name);
    name[strcspn(name, ",")] = '\0';
    Label label = label_of_text(labels, name);
    release(name);
    return label;
}

static void add(void *self, const mlpd_event *event) {
    Compilation *compilation = self;
    Labels *labels = compilation->recording->labels;
    Mention mention = {.time = event->time, .kind = event->kind};
    if (event->kind == MLPD_METHOD_JIT) {
        mention.number = event->as.method_jit.size;
        mention.name = label_of_text(labels, event->as.method_jit.name.data);
    } else if (event->kind == MLPD_CODE_BUFFER) {
        mention.number = event->as.code_buffer.size;
        mention.name = label_of_text(labels, event->as.code_buffer.name.data);
    } else if (event->kind == MLPD_IMAGE_LOAD) {
        mention.number = event->as.image.id;
        mention.name = label_of_text(labels, event->as.image.name.data);
    } else if (is_among(event, ASSEMBLY_LOAD_KINDS)) {
        mention.number = event->as.assembly.id;
        mention.name = simple_name(labels, event->as.assembly.name.data);
    } else {
        mention.number = event->as.domain.id;
        if (event->kind == MLPD_DOMAIN_NAME)
            mention.name = label_of_text(labels, event->as.domain.name.data);
    }
    ARRAY_PUSH(compilation->mentions, mention);
}

/* -- Results -- */

static bool takes(const Compilation *compilation, uint64_t time, Label name) {
    return filter_has_time(compilation->filter, compilation->recording, time) &&
           filter_matches(compilation->filter,
                          name ? label_text(compilation->recording->labels, name) : "");
}

static Label assembly_label(const Recording *recording, Label method, uint64_t time) {
    Labels *labels = recording->labels;
    if (label_is(labels, method, IS_WRAPPER)) return label_of_lasting_text(labels, "(wrappers)");
    const Image *assembly = assembly_at(&recording->assemblies, label_text(labels, method), time);
    return assembly ? label_of_lasting_text(labels, assembly->name) : NO_LABEL;
}

static bool is_dynamic(const Compilation *compilation, Label method) {
    return starts_with(label_text(compilation->recording->labels, method), DYNAMIC_METHOD_PREFIX);
}

static void add_code(Compilation *compilation, Mention code) {
    Sums sums = {1, code.number, 0};
    if (!takes(compilation, code.time, code.name)) return;
    if (code.kind == MLPD_CODE_BUFFER) {
        sums_add(&compilation->helpers, sums);
    } else if (sums.amount) {
        Label assembly = assembly_label(compilation->recording, code.name, code.time);
        ARRAY_PUSH(compilation->methods,
                   (CompiledMethod){code.time, sums.amount, code.name, assembly});
        tally_add(&compilation->assemblies, assembly, 0, sums);
        if (is_dynamic(compilation, code.name))
            tally_add(&compilation->dynamic_methods, code.name, 0, sums);
    } else {
        compilation->only_named++;
    }
}

/* `loaded` has, for assemblies and for domains, each id's load from 1, or 0. */
static void add_load(Compilation *compilation, Mention mention, Map loaded[2]) {
    uint64_t kind = MLPD_KIND_BIT(mention.kind);
    bool is_domain = kind & DOMAIN_KINDS;
    uint64_t *latest = map_insert(&loaded[is_domain], mention.number);
    Load *load = *latest ? &compilation->loads.items[*latest - 1] : NULL;
    if (kind & (KIND(ASSEMBLY_LOAD) | KIND(IMAGE_LOAD) | KIND(DOMAIN_LOAD))) {
        ARRAY_PUSH(compilation->loads,
                   (Load){.time = mention.time, .name = mention.name, .is_domain = is_domain});
        *latest = compilation->loads.count;
    } else if (load && mention.kind == MLPD_DOMAIN_NAME) {
        load->name = mention.name;
    } else if (load) {
        load->unload_time = mention.time;
        load->is_unloaded = true;
        *latest = 0;
    }
}

/* A warm-up dies away. Churn has at least a tenth of the dynamic methods in each quarter of the
   time from the first of them to the program's end. */
static bool has_churn(const Compilation *compilation) {
    const Recording *recording = compilation->recording;
    uint64_t count = compilation->dynamic_methods.total.count, in_quarter[QUARTERS] = {0};
    uint64_t end =
        LESSER(filter_span(compilation->filter, recording).end, recording->ending.exit_begin);
    uint64_t begin = end;
    if (count < MANY_DYNAMIC_METHODS) return false;
    for (size_t i = 0; i < compilation->methods.count; i++) {
        const CompiledMethod *method = &compilation->methods.items[i];
        if (method->time >= end || !is_dynamic(compilation, method->name)) continue;
        begin = LESSER(begin, method->time);
        in_quarter[(method->time - begin) / ((end - begin) / QUARTERS + 1)]++;
    }
    for (size_t i = 0; i < QUARTERS; i++)
        if (in_quarter[i] < count / 10) return false;
    return true;
}

/* Before format 11 a log has no assemblies, so their images stand for them. */
static bool finish(void *self) {
    Compilation *compilation = self;
    Map loaded[2] = {{0}, {0}};
    size_t kept = 0;
    ARRAY_SORT(compilation->mentions, compare_numbers);
    for (size_t i = 0; i < compilation->mentions.count; i++) {
        Mention mention = compilation->mentions.items[i];
        if (mention.kind == MLPD_METHOD_JIT || mention.kind == MLPD_CODE_BUFFER)
            add_code(compilation, mention);
        else if (mention.kind != MLPD_IMAGE_LOAD || compilation->recording->header.format < 11)
            add_load(compilation, mention, loaded);
    }
    for (size_t i = 0; i < compilation->loads.count; i++) {
        Load load = compilation->loads.items[i];
        if (takes(compilation, load.time, load.name)) compilation->loads.items[kept++] = load;
    }
    compilation->loads.count = kept;
    tally_rank(&compilation->assemblies, ranking_of(compilation->filter));
    tally_rank(&compilation->dynamic_methods, BY_COUNT);
    compilation->has_churn = has_churn(compilation);
    return false;
}

void compilation_init(Compilation *compilation, const Recording *recording, const Filter *filter) {
    uint64_t kinds = KIND(METHOD_JIT) | KIND(CODE_BUFFER) | KIND(IMAGE_LOAD) | ASSEMBLY_LOAD_KINDS |
                     DOMAIN_KINDS;
    *compilation = (Compilation){.analysis = {.kinds = kinds, .add = add, .finish = finish},
                                 .recording = recording,
                                 .filter = filter};
}

size_t compiled_before(const Compilation *compilation, uint64_t time) {
    return time ? count_keys_up_to(compilation->methods.items, compilation->methods.count,
                                   sizeof(CompiledMethod), 0, time - 1)
                : 0;
}

/* -- Who makes dynamic methods -- */

static bool emits_code(const char *method) {
    return starts_with(method, "System.Reflection.Emit.") ||
           starts_with(method, "System.Linq.Expressions.Compiler.") ||
           starts_with(method, "System.Text.RegularExpressions.RegexCompiler:") ||
           starts_with(method, "System.Text.RegularExpressions.RegexLWCGCompiler:");
}

Tally costs_of_emitting(const Profile *profile) {
    const Stacks *stacks = &profile->stacks;
    StackId *own = allocate(stacks->frames.count, sizeof *own); /* cut at the user's method */
    bool *emits = allocate(stacks->frames.count, sizeof *emits);
    Tally costs = {0};
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame top = stack_top(stacks, stack);
        own[stack] = top.own == top.method ? stack : own[top.caller];
        emits[stack] = own[stack] != stack &&
                       (emits[top.caller] || emits_code(stack_method_text(stacks, stack)));
    }
    for (size_t i = 0; i < profile->costs.rows.count; i++) {
        const TallyRow *row = &profile->costs.rows.items[i];
        if (emits[row->key] && own[row->key]) tally_add(&costs, own[row->key], NO_LABEL, row->sums);
    }
    tally_rank(&costs, BY_AMOUNT);
    return costs;
}
