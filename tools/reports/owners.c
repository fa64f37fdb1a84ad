#include "reports/owners.h"

#include <inttypes.h>
#include <string.h>

#include "formats/short_names.h"
#include "reports/advice.h"

#define ELLIPSIS "\xe2\x80\xa6"

/* In columns. A row's numbers and its cell fit in 120. */
enum { CELL_WIDTH = 96, OWNER_WIDTH = 44, CLASS_WIDTH = 36 };

void phrase_add(Phrase *phrase, const char *text) {
    size_t size = strlen(text) + 1;
    phrase->items = array_reserve(phrase->items, &phrase->capacity, phrase->count + size, 1);
    memcpy(phrase->items + phrase->count, text, size);
    phrase->count += size - 1;
}

static void phrase_take(Phrase *phrase, char *text) {
    phrase_add(phrase, text);
    release(text);
}

/* -- Shots -- */

Formatted format_shot(const Heapshot *shot) {
    Formatted result = {.value = (double)shot->number};
    const char *mark = shot->state == HEAPSHOT_CUT       ? " (cut)"
                       : shot->state == HEAPSHOT_DAMAGED ? " (damaged)"
                       : shot->is_at_exit                ? " (at exit)"
                                                         : "";
    snprintf(result.text, sizeof result.text, "%" PRIu64 "%s", shot->number, mark);
    return result;
}

/* Returns whether the exit has hidden who held most of the heap. */
static bool add_exit_caveats(Document *document, const Heapshot *shot, uint64_t queued,
                             uint64_t bytes) {
    document_finding(document,
                     "Heapshot %" PRIu64 " was taken while the runtime was exiting, so it lacks "
                     "whatever only stacks and thread statics held.",
                     shot->number);
    if (queued <= bytes / 2) return false;
    char advice[64] = "";
    if (shot->number > 1)
        snprintf(advice, sizeof advice, "; 'mlpd heap --shot %" PRIu64 "' shows the shot before",
                 shot->number - 1);
    document_finding(document,
                     "%s of it waits in a finalizer queue, where the exit also puts threads and "
                     "all that they were started with%s.",
                     format_share(queued, bytes).text, advice);
    return true;
}

bool add_shot_caveats(Document *document, const Recording *recording, const Heapshot *shot,
                      RootGaps gaps, uint64_t bytes) {
    Topic missing = gaps.lacks_roots ? TOPIC_ROOTS : TOPIC_MOVES;
    bool is_mostly_unknown = gaps.unreached > bytes / 2;
    if (shot->is_at_exit && add_exit_caveats(document, shot, gaps.queued, bytes)) return true;
    if (!gaps.unreached) return false;
    if ((gaps.lacks_roots || gaps.lacks_moves) && !has_events_of(recording, missing))
        document_finding(document, "Who holds %s of heapshot %" PRIu64 " is not known%s: %s.",
                         format_share(gaps.unreached, bytes).text, shot->number,
                         gaps.lacks_roots ? "" : ", since roots that moved cannot be followed",
                         explain_absence(recording, missing).text);
    else if (is_mostly_unknown)
        document_finding(document,
                         "No recorded root leads to %s of heapshot %" PRIu64
                         ": those objects are garbage, or their roots are missing from the log.",
                         format_share(gaps.unreached, bytes).text, shot->number);
    return is_mostly_unknown;
}

void write_shot(Json *json, const Heapshot *shot) {
    json_unsigned(json, "shot", shot->number);
    json_unsigned(json, "time", shot->begin);
    json_string(json, "state", heapshot_state_name(shot));
    json_bool(json, "at_exit", shot->is_at_exit);
}

void write_shot_totals(Json *json, const HeapSummary *summary) {
    write_shot(json, summary->shot);
    json_unsigned(json, "objects", summary->objects);
    json_unsigned(json, "bytes", summary->bytes);
    json_unsigned(json, "dangling_references", summary->dangling_references);
    json_unsigned(json, "repeated_objects", summary->repeated_objects);
    json_bool(json, "lacks_roots", summary->gaps.lacks_roots);
    json_bool(json, "lacks_moves", summary->gaps.lacks_moves);
}

/* -- Owners -- */

char *describe_class(const Labels *labels, Label class_name) {
    return brief_name(label_text(labels, class_name), CLASS_WIDTH);
}

/* Where not all can be named, the main one is, since others often reach it only through that. */
static char *describe_set(const Labels *labels, const OwnerSummary *owner, size_t named) {
    Label names[MOST_NAMED_HOLDERS + 1] = {owner->main_holder};
    bool has_others = named < owner->holder_count || owner->has_more_holders;
    Phrase phrase = {0};
    for (size_t i = 0, count = has_others; i < owner->holder_count; i++)
        if (!has_others || owner->holders[i] != owner->main_holder)
            names[count++] = owner->holders[i];
    for (size_t i = 0; i < named; i++) {
        phrase_add(&phrase, !i ? "shared by " : i + 1 < named + has_others ? ", " : " and ");
        phrase_take(&phrase, shorten_name(label_text(labels, names[i]), OWNER_WIDTH));
    }
    if (has_others) phrase_add(&phrase, " and others");
    return phrase.items;
}

char *describe_owner(const Labels *labels, const OwnerSummary *owner) {
    if (!owner->holder_count)
        return shorten_name(label_text(labels, owner->name), NAME_IN_A_SENTENCE);
    for (size_t named = owner->holder_count;; named--) {
        char *text = describe_set(labels, owner, named);
        if (named <= 2 || text_width(text) <= CELL_WIDTH) return text;
        release(text);
    }
}

/* -- Chains -- */

/* The insides of collections and delegates. */
static bool is_plumbing(Labels *labels, Label class_name) {
    static const char *const prefixes[] = {"System.Collections.", "System.Action", "System.Func",
                                           "System.EventHandler"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(label_text(labels, class_name), prefixes[i])) return true;
    return label_is(labels, class_name, IS_ARRAY);
}

/* How much a link tells: the user's classes most, then where few objects hold many, then the data
   at the end. */
static int worth_of(Labels *labels, const Chain *chain, size_t i) {
    const Branch *link = chain->links[i];
    bool is_data = i + 1 == chain->length && link->holds_nothing;
    if (is_plumbing(labels, link->class_name) && !is_data) return 0;
    while (i && is_plumbing(labels, chain->links[i - 1]->class_name)) i--;
    bool fans_out = link->count / 2 > (i ? chain->links[i - 1]->count : 1);
    if (!label_is(labels, link->class_name, IS_FOREIGN | IS_ARRAY)) return 4 + (link->count > 1);
    return fans_out ? 3 : is_data ? 2 : 1;
}

char *describe_chain(Labels *labels, const Chain *chain) {
    size_t best = 0;
    if (!chain->length) return copy_string("");
    for (size_t i = 1; i < chain->length; i++)
        if (worth_of(labels, chain, i) > worth_of(labels, chain, best)) best = i;
    const Branch *link = chain->links[best];
    char *name = describe_class(labels, link->class_name);
    char *text = link->count == 1 ? format_text(", mostly through one %s", name)
                                  : format_text(", mostly through %s %s objects",
                                                format_count(link->count).text, name);
    release(name);
    return text;
}

static char *chain_text(const Labels *labels, const Chain *chain, const bool *is_left_out) {
    Phrase phrase = {0};
    bool is_in_gap = false;
    phrase_add(&phrase, "");
    for (size_t i = 0; i < chain->length + chain->goes_on; i++) {
        bool is_gap = i == chain->length || is_left_out[i];
        if (is_gap && !is_in_gap) phrase_add(&phrase, " -> " ELLIPSIS);
        is_in_gap = is_gap;
        if (is_gap) continue;
        phrase_add(&phrase, " -> ");
        phrase_take(&phrase, describe_class(labels, chain->links[i]->class_name));
        if (chain->links[i]->count > 1)
            phrase_take(&phrase, format_text(" x%s", format_count(chain->links[i]->count).text));
    }
    return phrase.items;
}

/* Leaves out the links that tell least, from the far end, until the text fits or one is left. */
static char *fit_chain(Labels *labels, const Chain *chain, size_t width) {
    bool is_left_out[LONGEST_CHAIN] = {0};
    for (size_t kept = chain->length;; kept--) {
        char *text = chain_text(labels, chain, is_left_out);
        if (kept <= 1 || text_width(text) <= width) return text;
        release(text);
        size_t least = chain->length;
        for (size_t i = 0; i < chain->length; i++)
            if (!is_left_out[i] && (least == chain->length ||
                                    worth_of(labels, chain, i) <= worth_of(labels, chain, least)))
                least = i;
        is_left_out[least] = true;
    }
}

void table_owner_cell(Table *table, Labels *labels, const OwnerSummary *owner, const Chain *chain) {
    char *name = describe_owner(labels, owner);
    size_t used = text_width(name);
    bool needs_own_row = chain && chain->length && used > CELL_WIDTH / 2;
    char *links =
        chain ? fit_chain(labels, chain, CELL_WIDTH - (needs_own_row ? 1 : used)) : copy_string("");
    if (needs_own_row && used + text_width(links) > CELL_WIDTH) {
        table_cell(table, name);
        table_further_row(table);
        table_format(table, " %s", links);
    } else {
        table_format(table, "%s%s", name, links);
    }
    release(name);
    release(links);
}

void table_part_row(Table *table, Labels *labels, Formatted amount, const Chain *chain) {
    enum { AMOUNT_WIDTH = 11 };
    char *links = fit_chain(labels, chain, CELL_WIDTH - AMOUNT_WIDTH);
    table_further_row(table);
    table_format(table, "%*s%s", AMOUNT_WIDTH, amount.text, links);
    release(links);
}

/* -- Kinds -- */

static const struct {
    const char *kind, *note;
} kind_notes[] = {
    {"shared", "What is shared stays alive until all of its holders let go; 'mlpd why CLASS' "
               "gives the path from each."},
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

/* NULL if the kind needs none, or the document already has it. */
static const char *note_to_add(const Document *document, const char *kind) {
    const char *note = NULL;
    for (size_t i = 0; i < COUNT_OF(kind_notes); i++)
        if (strcmp(kind, kind_notes[i].kind) == 0) note = kind_notes[i].note;
    for (size_t i = 0; note && i < document->blocks.count; i++)
        if (document->blocks.items[i].text && strcmp(document->blocks.items[i].text, note) == 0)
            return NULL;
    return note;
}

void add_kind_note(Document *document, const char *kind) {
    const char *note = note_to_add(document, kind);
    if (note) document_note(document, "%s", note);
}

void add_kind_finding(Document *document, const OwnerSummary *owner) {
    const char *note = note_to_add(document, owner->kind);
    if (note && !owner->holder_count && !owner->is_of_threads)
        document_finding(document, "%s", note);
}

/* -- JSON -- */

void write_owner(Json *json, const Labels *labels, const OwnerSummary *owner) {
    json_string(json, "name", label_text(labels, owner->name));
    json_string(json, "kind", owner->kind);
    if (!owner->holder_count) return;
    json_begin_array(json, "holders");
    for (size_t i = 0; i < owner->holder_count; i++) {
        char name[LONGEST_NAME_IN_A_SET + 1];
        snprintf(name, sizeof name, "%.*s", LONGEST_NAME_IN_A_SET,
                 label_text(labels, owner->holders[i]));
        json_string(json, NULL, name);
    }
    json_end_array(json);
    json_bool(json, "more_holders", owner->has_more_holders);
}

void write_branch(Json *json, const Labels *labels, const Branch *branch) {
    json_string(json, "class", label_text(labels, branch->class_name));
    json_unsigned(json, "count", branch->count);
    json_unsigned(json, "retained", branch->retained);
}

void write_chain(Json *json, const Labels *labels, const Chain *chain) {
    json_begin_array(json, "chain");
    for (size_t i = 0; i < chain->length; i++) {
        json_begin_object(json, NULL);
        write_branch(json, labels, chain->links[i]);
        json_end_object(json);
    }
    json_end_array(json);
}
