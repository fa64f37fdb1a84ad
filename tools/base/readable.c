#include "base/readable.h"

#include <string.h>

#include "base/text.h"

/* -- Fields -- */

const char *readable_field(const char *name) {
    static const struct {
        const char *prefix, *meaning; /* NULL if that is the rest of the name */
    } rules[] = {{"<>4__this", "this"},
                 {"$this", "this"},
                 {"<>2__current", "(current)"},
                 {"$current", "(current)"},
                 {"CS$<>8__", "(outer scope)"},
                 {"<>8__", "(outer scope)"},
                 {"<>f__ref$", "(outer scope)"},
                 {"<>u__", "(awaiter)"},
                 {"$awaiter", "(awaiter)"},
                 {"<>t__builder", "(builder)"},
                 {"$builder", "(builder)"},
                 {"<>9__", "(cached delegate)"},
                 {"<>9", "(instance)"},
                 {"<>f__am$", "(cached delegate)"},
                 {"<>f__mg$", "(cached delegate)"},
                 {"<>7__wrap", "(temporary)"},
                 {"<>s__", "(temporary)"},
                 {"$locvar", "(temporary)"},
                 {"$stack", "(temporary)"},
                 {"<>3__", NULL},
                 {"<$>", NULL}};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (starts_with(name, rules[i].prefix))
            return rules[i].meaning ? rules[i].meaning : name + strlen(rules[i].prefix);
    /* A property's, a parameter's or a local's own name is in the brackets. */
    const char *close = *name == '<' ? strrchr(name, '>') : NULL;
    if (!close || close == name + 1) return name;
    if (name[1] >= '0' && name[1] <= '9') return "(cached delegate)";
    return format_text("%.*s", (int)(close - name - 1), name + 1);
}
