#include "reports/owners.h"

#include "formats/short_names.h"

enum { OWNER_WIDTH = 44 };

/* -- Owners -- */

static const char *describe_set(const Labels *labels, const OwnerSummary *owner, size_t named) {
    size_t count = named + (named < owner->holder_count || owner->has_more_holders);
    const char *text = "";
    for (size_t i = 0; i < count; i++)
        text = join_names(
            text,
            i < named ? shorten_name(label_text(labels, owner->holders[i]), OWNER_WIDTH) : "others",
            i, count);
    return format_text("shared by %s", text);
}

const char *describe_owner(const Labels *labels, const OwnerSummary *owner) {
    if (!owner->holder_count)
        return shorten_name(label_text(labels, owner->name), NAME_IN_A_SENTENCE);
    for (size_t named = owner->holder_count;; named--) {
        const char *text = describe_set(labels, owner, named);
        if (named <= 1 || text_width(text) <= CELL_WIDTH) return text;
    }
}

/* -- Chains -- */

/* How much a link tells: the user's classes most, then where few objects hold many, then the data
   at the end. */
static int worth_of(Labels *labels, const Chain *chain, size_t i) {
    const Branch *link = chain->links[i];
    bool is_data = i + 1 == chain->length && link->holds_nothing;
    if (is_plumbing(labels, link->class_name) && !is_data) return 0;
    while (i && is_plumbing(labels, chain->links[i - 1]->class_name)) i--;
    bool fans_out = link->count / 2 > (i ? chain->links[i - 1]->count : 1);
    if (is_own_class(labels, link->class_name)) return 4 + (link->count > 1);
    return fans_out ? 3 : is_data ? 2 : 1;
}

/* Only the fields of roots and of the user's classes are shown. */
static const char *suffix_before(const Recording *recording, const Chain *chain, size_t i) {
    if (i >= chain->length) return "";
    Field field = chain->links[i]->field;
    bool is_shown = field.is_root || is_own_class(recording->labels, field.holder);
    return is_shown ? field_suffix(recording, field) : "";
}

static const char *chain_text(const Recording *recording, const Chain *chain,
                              const bool *is_left_out) {
    const char *text = suffix_before(recording, chain, 0);
    bool is_in_gap = false;
    for (size_t i = 0; i < chain->length + chain->goes_on; i++) {
        bool is_gap = i == chain->length || is_left_out[i];
        if (is_gap && !is_in_gap) text = format_text("%s -> " ELLIPSIS, text);
        is_in_gap = is_gap;
        if (is_gap) continue;
        const Branch *link = chain->links[i];
        text = format_text("%s -> %s%s", text, describe_class(recording->labels, link->class_name),
                           suffix_before(recording, chain, i + 1));
        if (link->count > 1) text = format_text("%s x%s", text, format_count(link->count).text);
    }
    return text;
}

/* Leaves out the links that tell least, from the far end, until the text fits or one is left. */
const char *describe_chain(const Recording *recording, const Chain *chain, size_t width) {
    bool is_left_out[LONGEST_CHAIN] = {0};
    for (size_t kept = chain->length;; kept--) {
        const char *text = chain_text(recording, chain, is_left_out);
        if (kept <= 1 || text_width(text) <= width) return text;
        size_t least = chain->length;
        for (size_t i = 0; i < chain->length; i++)
            if (!is_left_out[i] &&
                (least == chain->length || worth_of(recording->labels, chain, i) <=
                                               worth_of(recording->labels, chain, least)))
                least = i;
        is_left_out[least] = true;
    }
}

const char *describe_holding(const HeapSummary *summary, const OwnerSummary *owner) {
    const Recording *recording = summary->recording;
    Chain chain = chain_of(summary, owner, NULL);
    size_t best = 0, named = chain.length;
    for (size_t i = 1; i < chain.length; i++)
        if (worth_of(recording->labels, &chain, i) > worth_of(recording->labels, &chain, best))
            best = i;
    /* Below single objects, it is their fields that say more. */
    for (size_t i = best + 1; i < chain.length && chain.links[best]->count == 1; i++)
        if (worth_of(recording->labels, &chain, i)) best = i;
    for (size_t i = 0; i <= best; i++)
        if (*suffix_before(recording, &chain, i)) named = i;
    const Branch *link = chain.links[best];
    const char *name = describe_class(recording->labels, link->class_name);
    const char *what = link->count == 1
                           ? format_text("one %s", name)
                           : format_text("%s %s objects", format_count(link->count).text, name);
    if (named < chain.length)
        return format_text("%s retains %s: %s.",
                           describe_place(recording, chain.links[named]->field),
                           format_bytes(chain.links[named]->retained).text, what);
    return format_text("%s is %s%s%s%s.", format_bytes(owner->trunk.retained).text,
                       owner->holder_count ? "" : "held by ",
                       describe_owner(recording->labels, owner),
                       link->retained > owner->trunk.retained / 10 * 9
                           ? ": "
                           : format_text(", %s of it in ", format_bytes(link->retained).text),
                       what);
}

/* -- JSON -- */

void out_owner(Out *out, const Labels *labels, const OwnerSummary *owner) {
    out_name(out, "name", NULL, label_text(labels, owner->name));
    out_words(out, "kind", NULL, owner->kind);
    if (!owner->holder_count || !out->json) return;
    json_begin_array(out->json, "holders");
    for (size_t i = 0; i < owner->holder_count; i++) {
        char name[LONGEST_NAME_IN_A_SET + 1];
        snprintf(name, sizeof name, "%.*s", LONGEST_NAME_IN_A_SET,
                 label_text(labels, owner->holders[i]));
        json_string(out->json, NULL, name);
    }
    json_end_array(out->json);
    out_flag(out, "more_holders", owner->has_more_holders);
}

void out_branch(Out *out, const Recording *recording, const Branch *branch) {
    out_name(out, "class", NULL, label_text(recording->labels, branch->class_name));
    out_name(out, "field", NULL,
             branch->field.holder ? field_text(recording, branch->field) : NULL);
    out_count(out, "count", NULL, branch->count);
    out_bytes(out, "retained", NULL, branch->retained);
}

void out_chain(Out *out, const Recording *recording, const Chain *chain) {
    EACH_ROW (i, out, "chain", chain->length) out_branch(out, recording, chain->links[i]);
}
