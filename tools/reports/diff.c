#include "reports/diff.h"

#include "formats/short_names.h"
#include "reports/advice.h"
#include "reports/sites.h"

typedef Formatted (*Format)(uint64_t);

static const struct {
    const char *heading, *columns, *headings;
} lists[LIST_COUNT] = {
    [LIST_SITES] = {"Allocations by site", "rrrrnn", "Change|Before|After|Objects|Class|Site"},
    [LIST_STACKS] = {"Allocations by stack", "rrrrn",
                     "Change|Before|After|Objects|Class and stack"},
    [LIST_CLASSES] = {"Allocations by class", "rrrrn", "Change|Before|After|Objects|Class"},
    [LIST_METHODS] = {"Self cost by method", "rrrrn", "Change|Before|After|Calls|Method"},
    [LIST_EXCEPTIONS] = {"Exceptions by site", "rrrnn", "Change|Before|After|Class|Site"},
    [LIST_OWNERS] = {"Heap by owner", "rrrw", "Change|Before|After|Owner"},
    [LIST_HEAP_CLASSES] = {"Heap by class", "rrrrn", "Change|Before|After|Objects|Class"}};

static bool counts_samples(const Comparison *comparison, Aspect aspect) {
    return aspect == ASPECT_CPU && comparison->cpu_kind == PROFILE_SAMPLES;
}

static Format format_of(const Comparison *comparison, Aspect aspect) {
    if (aspect == ASPECT_EXCEPTIONS || counts_samples(comparison, aspect)) return format_count;
    return aspect == ASPECT_CPU || aspect == ASPECT_PAUSES ? format_duration : format_bytes;
}

const char *aspect_name(const Comparison *comparison, Aspect aspect) {
    static const char *const names[ASPECT_COUNT] = {"Allocations", "Time in calls", "GC pause time",
                                                    "Exceptions", "The heap"};
    if (aspect == ASPECT_CPU && !comparison->can_compare[aspect]) return "CPU";
    return counts_samples(comparison, aspect) ? "Samples" : names[aspect];
}

/* Empty if there was nothing before. */
static Formatted format_growth_share(const Difference *change) {
    uint64_t before = change->of[BEFORE].amount, after = change->of[AFTER].amount;
    Formatted share = format_share(GREATER(before, after) - LESSER(before, after), before);
    Formatted result = {.value = after < before ? -share.value : share.value};
    if (before && before != after)
        snprintf(result.text, sizeof result.text, "%c%.30s", after < before ? '-' : '+',
                 share.text);
    return result;
}

char *describe_total(const Comparison *comparison, Aspect aspect) {
    const Difference *total = &comparison->totals[aspect];
    Format format = format_of(comparison, aspect);
    Formatted share = format_growth_share(total);
    return format_text("from %s to %s (%s%s%s)", format(total->of[BEFORE].amount).text,
                       format(total->of[AFTER].amount).text,
                       format_change(amount_growth_of(total), format).text, *share.text ? ", " : "",
                       share.text);
}

char *explain_obstacle(const Comparison *comparison, Aspect aspect) {
    const Recording *before = comparison->recordings[BEFORE],
                    *after = comparison->recordings[AFTER];
    const Recording *lacking = has_aspect(after, aspect) ? before : after;
    if (!has_aspect(lacking, aspect))
        return format_text("%s: %s", lacking->name,
                           explain_absence(lacking, topic_of(aspect)).text);
    if (aspect == ASPECT_HEAP) return copy_string("one of the logs has no whole heapshot");
    return format_text("%s; record both with the same options",
                       before->kinds & after->kinds & KIND(SAMPLE)
                           ? "the logs were sampled at different rates or by different clocks"
                           : "one log has samples and the other calls");
}

/* -- Findings -- */

static Site site_of(const Difference *change) {
    Sums sums = change->of[BEFORE];
    sums_add(&sums, change->of[AFTER]);
    return (Site){.method = change->key,
                  .subject = change->subject,
                  .sums = sums,
                  .caller = change->caller,
                  .caller_count = 1};
}

/* The second sentence of a finding, or "". The caller frees it. */
static char *describe_largest(const Comparison *comparison, Aspect aspect) {
    static const List leading[ASPECT_COUNT] = {LIST_SITES, LIST_METHODS, LIST_COUNT,
                                               LIST_EXCEPTIONS, LIST_OWNERS};
    List list = leading[aspect];
    if (list == LIST_COUNT) return copy_string("");
    const Difference *change = comparison->lists[list].items;
    const Difference *end = change ? change + comparison->lists[list].count : NULL;
    while (change != end && aspect == ASPECT_CPU && could_be_chance(comparison, change)) change++;
    if (change == end || !change->key) return copy_string("");
    Site site = site_of(change);
    char *place =
        list == LIST_SITES || list == LIST_EXCEPTIONS
            ? describe_site(comparison->recordings[BEFORE], &site)
            : shorten_name(label_text(comparison->labels, site.method), NAME_IN_A_SENTENCE);
    const char *subject = label_text(comparison->labels, change->subject);
    char *text =
        format_text(" The largest change is %s%s%s %s %s.",
                    format_change(amount_growth_of(change), format_of(comparison, aspect)).text,
                    subject ? " of " : "", subject ? SHORT_NAME(subject) : "",
                    aspect == ASPECT_HEAP ? "held by" : "in", place);
    release(place);
    return text;
}

static void add_findings(Document *document, const Comparison *comparison) {
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Difference *total = &comparison->totals[aspect];
        if (!comparison->can_compare[aspect]) continue;
        char *range = describe_total(comparison, aspect);
        char *largest = describe_largest(comparison, aspect);
        const char *name = aspect_name(comparison, aspect);
        bool is_chance = aspect == ASPECT_CPU && could_be_chance(comparison, total);
        if (amount_growth_of(total))
            document_finding(document, "%s went %s%s.%s", name, range,
                             is_chance ? ", which could be chance" : "", largest);
        else
            document_finding(document, "%s stayed at %s.%s", name,
                             format_of(comparison, aspect)(total->of[AFTER].amount).text, largest);
        release(range);
        release(largest);
    }
}

/* -- Tables -- */

static void add_figure(Table *table, const char *name, uint64_t before, uint64_t after,
                       Format format) {
    table_cell(table, name);
    table_value(table, format(before));
    table_value(table, format(after));
    table_value(table, format_change(growth_between(before, after), format));
    table_value(table, format_growth_share(&(Difference){.of = {{0, before, 0}, {0, after, 0}}}));
}

static void add_totals(Document *document, const Comparison *comparison) {
    static const char *const counted[ASPECT_COUNT] = {"  objects", "  calls", "  pauses", NULL,
                                                      "  objects"};
    const Recording *before = comparison->recordings[BEFORE],
                    *after = comparison->recordings[AFTER];
    document_heading(document, "From %s to %s", before->name, after->name);
    Table *table = document_table(document, "lrrrr", "|Before|After|Change|");
    add_figure(table, "Length of the log", recording_length(before), recording_length(after),
               format_duration);
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Sums *of = comparison->totals[aspect].of;
        if (!comparison->can_compare[aspect]) continue;
        add_figure(table, aspect_name(comparison, aspect), of[BEFORE].amount, of[AFTER].amount,
                   format_of(comparison, aspect));
        if (format_of(comparison, aspect) != format_count)
            add_figure(table, counted[aspect], of[BEFORE].count, of[AFTER].count, format_count);
        if (aspect == ASPECT_PAUSES)
            add_figure(table, "  longest", comparison->pauses[BEFORE].longest,
                       comparison->pauses[AFTER].longest, format_duration);
    }
}

static void add_name_cells(Table *table, const Comparison *comparison, List list,
                           const Difference *change) {
    const char *subject = label_text(comparison->labels, change->subject);
    if (list == LIST_STACKS) {
        table_cell(table, subject);
        table_stack_rows(table, &comparison->stacks, change->key);
        return;
    }
    if (list != LIST_SITES && list != LIST_EXCEPTIONS) {
        table_cell(table, label_text(comparison->labels, change->key));
        return;
    }
    table_cell(table, subject ? subject : "-");
    table_method_cell(table, site_text(comparison->recordings[BEFORE], change->key),
                      site_of(change).sums);
    if (!change->caller || change->caller == change->key) return;
    table_further_row(table);
    table_format(table, "  from %s", label_text(comparison->labels, change->caller));
}

static void add_list(Document *document, const Comparison *comparison, List list, uint64_t top) {
    const Differences *changes = &comparison->lists[list];
    Format format = format_of(comparison, aspect_of(list));
    bool are_samples = counts_samples(comparison, aspect_of(list));
    document_heading(document, "%s", lists[list].heading);
    Table *table =
        document_table(document, lists[list].columns,
                       are_samples ? "Change|Before|After||Method" : lists[list].headings);
    for (size_t i = 0, shown = table_top(table, changes->count, top); i < shown; i++) {
        const Difference *change = &changes->items[i];
        table_value(table, format_change(amount_growth_of(change), format));
        table_value(table, format(change->of[BEFORE].amount));
        table_value(table, format(change->of[AFTER].amount));
        if (are_samples)
            table_cell(table, could_be_chance(comparison, change) ? "could be chance" : "");
        else if (list != LIST_EXCEPTIONS && list != LIST_OWNERS)
            table_value(table, format_change(count_growth_of(change), format_count));
        add_name_cells(table, comparison, list, change);
    }
}

/* -- What limits the comparison -- */

static void add_notes(Document *document, const Comparison *comparison) {
    const Recording *const *recordings = comparison->recordings;
    bool has_sites = comparison->can_compare[ASPECT_ALLOCATIONS];
    if (has_sites &&
        (comparison->has_rebuilt_stacks[BEFORE] != comparison->has_rebuilt_stacks[AFTER] ||
         lacks_backtraces(recordings[BEFORE]) != lacks_backtraces(recordings[AFTER])))
        document_note(document, "The logs know their sites in different ways, so allocations can "
                                "seem to move between sites. Classes and totals are not affected.");
    else if (has_sites && lacks_backtraces(recordings[AFTER]) &&
             !comparison->has_rebuilt_stacks[AFTER])
        document_note(document, "Sites were not recorded: %s.",
                      explain_missing_sites(recordings[AFTER]).text);
    if (has_sites)
        add_site_notes(document, recordings[AFTER], &comparison->stacks,
                       site_of(&comparison->totals[ASPECT_ALLOCATIONS]).sums, "allocations");
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (may_lack_its_end(recordings[side]))
            document_note(document, "%s may lack the end of its run: %s.", recordings[side]->name,
                          explain_ending(recordings[side]));
}

static void add_obstacles(Document *document, const Comparison *comparison) {
    Table *table = NULL;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (comparison->can_compare[aspect]) continue;
        if (!table) {
            document_heading(document, "Not compared");
            table = document_table(document, "lw", NULL);
        }
        char *obstacle = explain_obstacle(comparison, aspect);
        table_cell(table, aspect_name(comparison, aspect));
        table_cell(table, obstacle);
        release(obstacle);
    }
}

void report_diff(Document *document, const Comparison *comparison, uint64_t top) {
    List hidden = comparison->filter->shows_stacks ? LIST_SITES : LIST_STACKS;
    add_findings(document, comparison);
    add_totals(document, comparison);
    for (List list = 0; list < LIST_COUNT; list++)
        if (list != hidden && comparison->lists[list].count)
            add_list(document, comparison, list, top);
    add_notes(document, comparison);
    add_obstacles(document, comparison);
}
