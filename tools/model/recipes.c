#include "model/recipes.h"

#include <string.h>

/* Heapshots are on demand, since the other modes wait for a collection that may never come. An old
   Mono stops at an option that it does not know, such as gc, and logs moves only with alloc. */
static const struct {
    const char *name, *options, *old_options;
} recipes[PURPOSE_COUNT] = {
    [FOR_CPU] = {"cpu", "gc,sample=1000", "sample=cycles/1000"},
    [FOR_WAITS] = {"waits", "gc,monitor,sample-real", "sample=cycles/100,sampling-real"},
    [FOR_GC] = {"gc", "gc,gcmove,gchandle,counter,sample-real=1000", "noalloc,nocalls,counters"},
    [FOR_ALLOC] = {"alloc", "gc,alloc,finalization", "alloc,nocalls"},
    [FOR_LEAKS] = {"leaks", "heapshot=ondemand,heapshot-on-shutdown",
                   "alloc,nocalls,heapshot=ondemand"},
    [FOR_EXCEPTIONS] = {"exceptions", "exception", "noalloc,nocalls"},
    [FOR_CALLS] = {NULL, "gc,calls", "noalloc,calls,calldepth=3"},
    [FOR_OVERVIEW] = {NULL, "gc,counter,monitor,sample-real,heapshot=ondemand",
                      "sample=cycles/100,sampling-real,counters,heapshot=ondemand"}};

/* Options that cannot stand together, and the one that serves both purposes. */
static const struct {
    const char *one, *other, *both;
} mergers[] = {{"sample=1000", "sample-real", "sample-real=1000"},
               {"sample=1000", "sample-real=1000", "sample-real=1000"},
               {"sample-real", "sample-real=1000", "sample-real=1000"},
               {"sample=cycles/100", "sample=cycles/1000", "sample=cycles/1000"},
               {"noalloc", "alloc", "alloc"},
               {"nocalls", "calls", "calls"}};

Dialect dialect_of_format(unsigned format) {
    return format < 14 ? DIALECT_OLD : format < 16 ? DIALECT_NO_DEFAULTS : DIALECT_NEW;
}

Dialect dialect_of_version(unsigned major, unsigned minor) {
    if (major != 5) return major < 5 ? DIALECT_OLD : DIALECT_NEW;
    return minor <= 4 ? DIALECT_OLD : minor <= 12 ? DIALECT_NO_DEFAULTS : DIALECT_NEW;
}

const char *purpose_name(Purpose purpose) {
    return recipes[purpose].name;
}

bool recipe_takes_heapshots(const Recipe *recipe) {
    return recipe->purposes & (PURPOSE_BIT(FOR_LEAKS) | PURPOSE_BIT(FOR_OVERVIEW));
}

/* The one option that stands for these two, or NULL. */
static const char *merge(const char *one, const char *other) {
    if (strcmp(one, other) == 0) return one;
    for (size_t i = 0; i < COUNT_OF(mergers); i++) {
        const char *first = mergers[i].one, *second = mergers[i].other;
        if ((strcmp(one, first) == 0 && strcmp(other, second) == 0) ||
            (strcmp(one, second) == 0 && strcmp(other, first) == 0))
            return mergers[i].both;
    }
    return NULL;
}

static void add_options(Texts *chosen, const char *options) {
    while (*options) {
        size_t length = strcspn(options, ","), at = 0;
        const char *option = format_text("%.*s", (int)length, options);
        while (at < chosen->count && !merge(chosen->items[at], option)) at++;
        if (at == chosen->count) ARRAY_PUSH(*chosen, option);
        chosen->items[at] = merge(chosen->items[at], option);
        options += length + (options[length] == ',');
    }
}

static const char *join_with_commas(const Texts *words) {
    const char *text = "";
    for (size_t i = 0; i < words->count; i++)
        text = format_text("%s%s%s", text, i ? "," : "", words->items[i]);
    return text;
}

const char *recipe_options(const Recipe *recipe, Dialect dialect) {
    Texts chosen = {0}, methods = {0};
    if (dialect == DIALECT_NEW) ARRAY_PUSH(chosen, "nodefaults");
    for (Purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++)
        if (recipe->purposes & PURPOSE_BIT(purpose))
            add_options(&chosen, dialect == DIALECT_OLD ? recipes[purpose].old_options
                                                        : recipes[purpose].options);
    for (size_t i = 0; i < recipe->methods.count && dialect != DIALECT_OLD; i++)
        if (callspec_of(recipe->methods.items[i]))
            ARRAY_PUSH(methods, callspec_of(recipe->methods.items[i]));
    const char *quote = methods.count > 1 ? "\"" : "";
    if (methods.count)
        ARRAY_PUSH(chosen,
                   format_text("callspec=%s%s%s", quote, join_with_commas(&methods), quote));
    return format_text("log:%s", join_with_commas(&chosen));
}

/* -- Callspecs -- */

static bool can_be_in_callspec(const char *name) {
    return !name[strspn(name, CALLSPEC_LETTERS)];
}

/* Leaves out the parameters and the type arguments. Angle brackets that begin a name are a
   compiler's, and stay. A class written as in C# gets its count of arguments, as in Box`1. */
static char *strip_arguments(const char *method) {
    char *name = allocate(strlen(method) + sizeof "`4294967295", 2), *end = name;
    unsigned depth = 0, arguments = 0;
    for (const char *at = method; *at && (depth || (*at != '(' && !starts_with(at, " ("))); at++) {
        bool follows_name = end > name && !strchr(":/.+<", end[-1]);
        if (*at == '<' && (depth || follows_name)) {
            if (!depth++) arguments = 1;
        } else if (!depth) {
            *end++ = *at;
        } else if (*at == '>' && !--depth && !strpbrk(name, "`:") && at[1] && at[1] != ' ') {
            end += sprintf(end, "`%u", arguments);
        } else {
            arguments += *at == ',' && depth == 1;
        }
    }
    return name;
}

const char *callspec_of(const char *method) {
    bool is_state_machine = starts_with(method, "async ") || starts_with(method, "iterator ") ||
                            starts_with(method, "state machine ");
    if (is_state_machine) return "M::MoveNext";
    if (starts_with(method, "M:") && strchr(method + 2, ':')) method += 2;
    char *name = strip_arguments(method), *type = name;
    char *last = strchr(name, ':') ? strchr(name, ':') : strrchr(name, '.');
    if (strchr(name, ' ')) return NULL; /* as in "lambda in Till:Fill" */
    if (last && last > name && *last == '.' && last[-1] == '.') last--; /* as in Game..ctor */
    if (last) *last = 0;
    name = last ? last + 1 + (last[1] == ':') : name;
    /* Mono knows a nested class by its own name alone. */
    while (strpbrk(type, "/+")) type = strpbrk(type, "/+") + 1;
    if (!*name || !can_be_in_callspec(name)) return NULL;
    return format_text("M:%s:%s", last && can_be_in_callspec(type) ? type : "", name);
}
