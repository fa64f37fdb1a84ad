#include "reports/leaks.h"

#include <inttypes.h>
#include <string.h>

#include "formats/short_names.h"
#include "reports/shots.h"

/* -- Words -- */

static const char *describe_keeper(const Recording *recording, const Keeper *keeper) {
    const char *text = describe_place(recording, keeper->field);
    if (keeper->holder_count > 1)
        text = format_text("%s in %s objects", text, format_count(keeper->holder_count).text);
    if (!keeper->container) return text;
    return format_text("%s (%s)", text, describe_class(recording->labels, keeper->container));
}

/* The library's places are named only if the user has none. */
static size_t count_named(const Leak *leak) {
    size_t count = 1;
    while (count < leak->keeper_count && leak->keepers[count].is_own) count++;
    return count;
}

/* As are "GC handles". */
static bool is_plural(const Labels *labels, const Leak *leak) {
    const char *name = label_text(labels, leak->keepers->field.holder);
    return count_named(leak) > 1 ||
           (leak->keepers->field.offset == NO_OFFSET && ends_with(name, "s"));
}

static const char *describe_keepers(const Recording *recording, const Leak *leak) {
    const char *text = "";
    for (size_t i = 0, count = count_named(leak); i < count; i++)
        text = join_names(text, describe_keeper(recording, &leak->keepers[i]), i, count);
    return text;
}

static const char *describe_items(const Labels *labels, const Leak *leak) {
    const char *name = describe_class(labels, leak->item);
    Formatted count = format_count((uint64_t)GREATER(leak->count_growth, 0));
    if (leak->count_growth > 1)
        return format_text(strchr(name, ' ') ? "%s%s objects of %s" : "%s%s %s objects",
                           count_named(leak) > 1 ? "the same " : "", count.text, name);
    if (leak->count_growth == 1) return format_text("one %s", name);
    return format_text(leak->count > 1 ? "larger %s objects" : "a larger %s", name);
}

static const char *describe_link(const Labels *labels, const Leak *leak) {
    return leak->link ? format_text(" through %s", describe_class(labels, leak->link)) : "";
}

static const char *describe_maker(const Labels *labels, const Leak *leak) {
    if (!leak->site) return "";
    return format_text("; made in %s",
                       shorten_name(label_text(labels, leak->site), NAME_IN_A_SENTENCE));
}

static const char *describe_with_verb(const Recording *recording, const Leak *leak,
                                      const char *verb, const char *when) {
    const Labels *labels = recording->labels;
    bool had_some = leak->count_growth > 1 && leak->count > (uint64_t)leak->count_growth;
    return format_text("%s %s %s (%s%s)%s%s%s.%s", describe_keepers(recording, leak), verb,
                       describe_items(labels, leak), format_bytes(leak->growth).text,
                       had_some ? format_text("; now %s", format_count(leak->count).text) : "",
                       describe_link(labels, leak), when, describe_maker(labels, leak),
                       leak->is_tangled ? " Many other places reach them too." : "");
}

const char *describe_leak(const Recording *recording, const Leak *leak, const char *when) {
    const char *verb = leak->from                           ? "gained"
                       : is_plural(recording->labels, leak) ? "hold"
                                                            : "holds";
    return describe_with_verb(recording, leak, verb, when);
}

/* -- The table -- */

static void out_leak(Out *out, const Recording *recording, const Leak *leak) {
    const Labels *labels = recording->labels;
    out_change(out, "growth", "Growth", (int64_t)leak->growth, format_bytes);
    out_bytes(out, "bytes", "Holds", leak->bytes);
    out_change(out, "count_growth", NULL, leak->count_growth, NULL);
    out_name(out, "class", NULL, label_text(labels, leak->item));
    out_name(out, "container", NULL, label_text(labels, leak->keepers->container));
    out_name(out, "site", NULL, label_text(labels, leak->site));
    if (out->json) {
        json_begin_array(out->json, "places");
        for (size_t i = 0; i < leak->keeper_count; i++)
            json_string(out->json, NULL, place_key(recording, leak->keepers[i].field));
        json_end_array(out->json);
        return;
    }
    out_sentence(out, NULL, "Place, what it gained, and how",
                 format_text("%s: %s%s%s%s", describe_keepers(recording, leak),
                             describe_items(labels, leak), describe_link(labels, leak),
                             describe_maker(labels, leak),
                             leak->is_tangled ? "; the nearest of many places" : ""));
    for (size_t i = 0; i < leak->keeper_count; i++) {
        const Keeper *keeper = &leak->keepers[i];
        if (i < count_named(leak))
            out_further(out, "  %s", describe_route(recording, &keeper->route, false));
        else
            out_further(out, "  also held by %s", describe_place(recording, keeper->field));
        out_kind_note(out, keeper->kind);
    }
}

void out_leaks(Out *out, const Recording *recording, const Leaks *leaks) {
    if (leaks->list.count) out_heading(out, "Places that grew: %zu", leaks->list.count);
    EACH_TOP_ROW (i, out, "leaks", leaks->list.count)
        out_leak(out, recording, &leaks->list.items[i]);
}

/* -- Findings -- */

/* A string or a buffer that grows by less does not come before all other costs. */
enum { LEAST_ENDLESS = 1000000 };

static const char *describe_verdict(const HeapHistory *history, const Leak *leak, Verdict verdict) {
    const Recording *recording = history->recording;
    Formatted from = format_count(leak->from ? leak->from->number : 0), to = format_shot(leak->to);
    const char *span = format_text(" from shot %s to %s", from.text, to.text);
    switch (verdict) {
    case KEEPS_GROWING:
        return describe_leak(recording, leak,
                             format_text("%s, and keep%s growing", span,
                                         is_plural(recording->labels, leak) ? "" : "s"));
    case HAS_GROWN:
        return format_text("%s%s", describe_leak(recording, leak, span),
                           leak == history->leaks.items ? " More shots would tell if that goes on."
                                                        : "");
    case GREW_BY_EXIT:
        return describe_leak(recording, leak,
                             format_text(" between shot %s and the exit", from.text));
    case WAS_KEPT:
        return format_text(
            "%s That has stopped growing, but was never freed.",
            describe_leak(recording, leak, format_text(" after shot %s", from.text)));
    case WAS_PEAK:
        return format_text("The heap peaked at %s in shot %s, and ends at %s. %s",
                           format_bytes(leak->to->bytes).text, to.text,
                           format_bytes(ARRAY_LAST(history->shots)->bytes).text,
                           describe_with_verb(recording, leak, "held", " then"));
    default: return describe_leak(recording, leak, format_text(" in shot %s", to.text));
    }
}

static void out_leak_finding(Out *out, const HeapHistory *history, const Leak *leak,
                             Verdict verdict) {
    static const char *const causes[] = {"keeps growing", "has grown", "grew before the exit",
                                         "never freed",   "peak",      "large"};
    const Recording *recording = history->recording;
    const char *kind = leak->keepers->kind;
    bool is_plain = strcmp(kind, "stack") == 0 || strcmp(kind, "thread_static") == 0;
    const char *note = is_plain ? NULL : explain_kind(kind);
    Finding finding = {COSTS_MEMORY,
                       leak->growth,
                       leak->to->bytes,
                       verdict == KEEPS_GROWING &&
                           (leak->count_growth > 1 || leak->growth >= LEAST_ENDLESS),
                       place_key(recording, leak->keepers->field),
                       causes[verdict],
                       leak->to == ARRAY_LAST(history->shots)
                           ? "why"
                           : format_text("why --shot %" PRIu64, leak->to->number),
                       .operand = label_text(recording->labels, leak->item)};
    if (verdict == WAS_PEAK)
        finding.when = (mlpd_span){.begin = leak->to->begin, .end = leak->to->end};
    out_finding(out, finding, "%s%s%s%s", describe_verdict(history, leak, verdict), note ? " " : "",
                note ? note : "", explain_rounding(recording, leak->bytes));
}

/* Whether it is what the runtime keeps on the heap for such things. Each domain has a copy of all
   the library's statics. */
static bool belongs_to_pile(Labels *labels, const Leak *leak, PileKind kind) {
    const Keeper *keeper = leak->keepers;
    if (!leak->from) return false;
    if (kind == PILE_OF_THREADS) return strcmp(keeper->kind, "threads") == 0;
    if (keeper->is_own || is_own_class(labels, leak->item)) return false;
    return kind == PILE_OF_DOMAINS || strcmp(keeper->kind, "reflection") == 0 ||
           starts_with(label_text(labels, leak->item), "System.Reflection.");
}

/* It takes in the leaks that belong to it, and marks them as told. */
static void out_pile_finding(Out *out, const HeapHistory *history, const Pile *pile, PileKind kind,
                             bool *is_told) {
    static const struct {
        const char *things, *fate, *cause, *next;
    } words[PILE_KINDS] = {
        {"assemblies were emitted or loaded from bytes", "never unloaded", "assemblies accumulate",
         "jit"},
        {"AppDomains were created", "never unloaded", "domains accumulate", "heap --trend"},
        {"threads were started", "have not ended", "threads accumulate", "threads"}};
    Labels *labels = history->recording->labels;
    const Leak *first = NULL;
    const char *in_heap = "";
    Finding finding = {COSTS_COUNT,
                       pile->count,
                       pile->count,
                       true,
                       .cause = words[kind].cause,
                       .next = words[kind].next};
    for (size_t i = 0; i < history->leaks.count; i++) {
        const Leak *leak = &history->leaks.items[i];
        if (is_told[i] || !belongs_to_pile(labels, leak, kind)) continue;
        if (!first) {
            first = leak;
            finding = (Finding){COSTS_MEMORY,
                                0,
                                leak->to->bytes,
                                true,
                                label_text(labels, leak->site),
                                finding.cause,
                                .next = "heap --diff first last"};
        }
        if (leak->from == first->from) finding.cost += leak->growth;
        is_told[i] = true;
    }
    if (first)
        in_heap =
            format_text(" From shot %" PRIu64 " to %" PRIu64 " they added %s to the heap%s%s%s.",
                        first->from->number, first->to->number, format_bytes(finding.cost).text,
                        kind == PILE_OF_THREADS ? ": " : "",
                        kind == PILE_OF_THREADS ? describe_items(labels, first) : "",
                        describe_maker(labels, first));
    out_finding(out, finding, "%s %s one after another%s, and %s.%s",
                format_count(pile->count).text, words[kind].things,
                pile->example ? format_text(" (such as %s)", SHORT_NAME(pile->example)) : "",
                words[kind].fate, in_heap);
}

size_t out_leak_findings(Out *out, const HeapHistory *history, const Piles *piles) {
    bool *is_told = allocate(history->leaks.count, sizeof *is_told);
    size_t count = history->leaks.count;
    if (out->json) return count;
    for (PileKind kind = 0; kind < PILE_KINDS; kind++) {
        if (!piles->of_kind[kind].count) continue;
        out_pile_finding(out, history, &piles->of_kind[kind], kind, is_told);
        count++;
    }
    for (size_t i = 0; i < history->leaks.count; i++)
        if (!is_told[i])
            out_leak_finding(out, history, &history->leaks.items[i], history->verdicts.items[i]);
    if (history->shots.count)
        out_shot_caveats(out, history->recording, ARRAY_LAST(history->shots), history->gaps);
    return count;
}
