#include "reports/places.h"

#include <string.h>

#include "formats/short_names.h"

enum { CLASS_WIDTH = 36, HOLDER_WIDTH = 50 };

const char *describe_class(const Labels *labels, Label class_name) {
    return brief_name(label_text(labels, class_name), CLASS_WIDTH);
}

const char *field_suffix(const Recording *recording, Field field) {
    const char *holder = label_text(recording->labels, field.holder);
    const char *text = holder ? place_text(recording, field) : "";
    return holder && starts_with(text, holder) ? text + strlen(holder) : "";
}

const char *describe_place(const Recording *recording, Field field) {
    if (!field.class_name) return shorten_name(place_text(recording, field), NAME_IN_A_SENTENCE);
    return format_text("%s%s%s", field.is_root ? "static " : "",
                       shorten_name(label_text(recording->labels, field.class_name), HOLDER_WIDTH),
                       field_suffix(recording, field));
}

const char *place_key(const Recording *recording, Field field) {
    const char *text = place_text(recording, field);
    bool is_static = field.is_root && (field.class_name || field_text(recording, field));
    return is_static ? strstr(text, "static ") + strlen("static ") : text;
}

static const char *describe_step(const Recording *recording, const Step *step, const Step *next,
                                 bool has_every_field) {
    Labels *labels = recording->labels;
    const char *suffix = "";
    if (next && next->field.is_root) return describe_place(recording, next->field);
    if (next && (has_every_field || is_own_class(labels, step->name) ||
                 (!is_plumbing(labels, step->name) && field_text(recording, next->field))))
        suffix = field_suffix(recording, next->field);
    return format_text("%s%s%s%s%s", describe_class(labels, step->name), suffix,
                       step->repeats ? " (one or more)" : "", step->more > 1 ? " x" : "",
                       step->more > 1 ? format_count((uint64_t)step->more).text : "");
}

const char *describe_route(const Recording *recording, const Route *route, bool has_every_field) {
    const char *text = "";
    for (size_t i = 0; i < route->count; i++) {
        const Step *step = &route->items[i], *next = i + 1 < route->count ? step + 1 : NULL;
        text =
            format_text("%s%s%s%s", text, i ? " -> " : "", step->follows_gap ? ELLIPSIS " -> " : "",
                        describe_step(recording, step, next, has_every_field));
    }
    return text;
}

void out_steps(Out *out, const Recording *recording, const Route *route) {
    EACH_ROW (i, out, "steps", route->count) {
        const Step *step = &route->items[i];
        if (!i) continue;
        out_name(out, "class", NULL, label_text(recording->labels, step->name));
        out_optional(out, "offset", NULL, step->field.offset != NO_OFFSET && !step->field.stride,
                     step->field.offset, NULL);
        out_name(out, "field", NULL, field_text(recording, step->field));
        out_flag(out, "repeats", step->repeats);
        out_flag(out, "after_gap", step->follows_gap || step->follows_loop);
    }
}

const char *join_names(const char *so_far, const char *name, size_t index, size_t count) {
    return index ? format_text("%s%s%s", so_far, index + 1 < count ? ", " : " and ", name) : name;
}

static const struct {
    const char *kind, *note;
} kind_notes[] = {
    {"shared", "What is shared stays alive until all of its holders let go; 'mlpd why CLASS' "
               "lists them."},
    {"threads", "A thread that has not ended holds all that it was started with."},
    {"stack", "A stack holds the local variables of a thread's running methods."},
    {"thread_static", "The statics of a thread are its [ThreadStatic] fields."},
    {"context_static", "Context statics are [ContextStatic] fields."},
    {"ephemeron", "Ephemerons are the values of a ConditionalWeakTable. Each lives as long as its "
                  "key, which is held elsewhere."},
    {"finalizer_queue", "A finalizer queue holds dead objects until their finalizers have run."},
    {"gc_handle", "GC handles are held by native code, or come from GCHandle.Alloc and last until "
                  "they are freed."},
    {"app_domain", "Domain roots are the runtime's own, such as string literals and interned "
                   "strings. They last as long as their AppDomain."},
    {"reflection", "Reflection tables are the runtime's cache of Type and MemberInfo objects."},
    {"threading", "Thread tables are the runtime's list of its threads."},
    {"thread_pool", "Thread pool roots are pending I/O and work items."},
    {"jit", "JIT roots are objects that compiled code refers to."},
    {"marshal", "Marshal roots are delegates and COM objects that native code was given."},
    {"debugger", "Debugger roots are objects that an attached debugger has seen."},
    {"external", "External roots were registered by the program that embeds Mono."},
    {"toggleref", "Toggle references tie objects to their Java or Objective-C peers."},
    {"unreached", "What has no recorded root is garbage, or its roots are missing from the log."}};

const char *explain_kind(const char *kind) {
    for (size_t i = 0; i < COUNT_OF(kind_notes); i++)
        if (strcmp(kind, kind_notes[i].kind) == 0) return kind_notes[i].note;
    return NULL;
}

void out_kind_note(Out *out, const char *kind) {
    const char *note = explain_kind(kind);
    for (size_t i = 0; note && i < out->document.blocks.count; i++) {
        const char *text = out->document.blocks.items[i].text;
        if (text && strstr(text, note)) return;
    }
    if (note) out_note(out, "%s", note);
}
