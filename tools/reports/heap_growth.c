#include <inttypes.h>

#include "reports/advice.h"
#include "reports/heap.h"
#include "reports/owners.h"
#include "reports/sites.h"

/* After the first, a finding takes this part of the whole heap: a thousandth. */
enum { MOST_FINDINGS = 4, LEAST_PART_OF_HEAP = 1000 };

static Labels *labels_of(const HeapGrowth *growth) {
    return growth->shots[1].recording->labels;
}

static int64_t total_growth(const HeapGrowth *growth) {
    return difference(growth->shots[0].bytes, growth->shots[1].bytes);
}

static int64_t count_growth(const Change *change) {
    return difference(change->counts[0], change->counts[1]);
}

/* As it is in the second shot, if it is there. */
static int side_of(const Change *change) {
    return change->owners[1] != NULL;
}

static int compare_sizes(const void *left, const void *right) {
    return COMPARE(imaxabs(growth_of(right)), imaxabs(growth_of(left)));
}

static int compare_counts(const void *left, const void *right) {
    return COMPARE(imaxabs(count_growth(right)), imaxabs(count_growth(left)));
}

static int compare_count_growth(const void *left, const void *right) {
    return COMPARE(count_growth(right), count_growth(left));
}

/* Those that changed, either way, most first. The caller frees the items. */
static Changes rank_changes(const HeapGrowth *growth, const Changes *all, const Filter *filter) {
    Changes changes = {0};
    for (size_t i = 0; i < all->count; i++)
        if ((growth_of(&all->items[i]) || count_growth(&all->items[i])) &&
            filter_matches(filter, label_text(labels_of(growth), all->items[i].name)))
            ARRAY_PUSH(changes, all->items[i]);
    ARRAY_SORT(changes, filter->by_count ? compare_counts : compare_sizes);
    return changes;
}

/* The caller frees the items. */
static Sites choose_sites(const HeapGrowth *growth, const Filter *filter) {
    const Origins *origins = &growth->origins;
    Sites sites = sum_by_site(&origins->stacks, &origins->survivors, ranking_of(filter), false);
    Map verdicts = {0}; /* by class: 1 more than whether it matches */
    size_t kept = 0;
    for (size_t i = 0; i < sites.count; i++) {
        Label name = sites.items[i].subject;
        uint64_t *verdict = map_insert(&verdicts, name);
        if (!*verdict) *verdict = 1u + filter_matches(filter, label_text(labels_of(growth), name));
        if (*verdict > 1) sites.items[kept++] = sites.items[i];
    }
    sites.count = kept;
    map_free(&verdicts);
    return sites;
}

/* -- Owners -- */

/* A branch of an owner that grew. */
typedef struct Part {
    const OwnerSummary *owner;
    int64_t growth;
    Chain chain;
} Part;

typedef ARRAY(Part) Parts;

/* Adds the branch that grew most, and others that have a fair part of the heap's growth. */
static void add_parts(Parts *parts, const HeapGrowth *growth, const Change *change) {
    const OwnerSummary *before = change->owners[0], *after = change->owners[1];
    if (growth_of(change) <= 0) return;
    int64_t least = GREATER(total_growth(growth), growth_of(change)) / LEAST_PART;
    BranchChanges branches = compare_branches_under(
        growth, (BranchChange){before ? &before->trunk : NULL, &after->trunk, 0});
    for (size_t i = 0; i < LESSER(branches.count, MOST_PARTS); i++) {
        BranchChange branch = branches.items[i];
        if (i && branch.growth <= least) break;
        /* Where other branches shrank, bytes may merely have passed from one to another. */
        int64_t bytes = LESSER(branch.growth, growth_of(change));
        ARRAY_PUSH(*parts, (Part){after, bytes, chain_of_growth(growth, branch)});
    }
    release(branches.items);
}

static int compare_parts(const void *left, const void *right) {
    const Part *a = left, *b = right;
    return COMPARE(b->growth, a->growth);
}

static void find_part(Document *document, const HeapGrowth *growth, const Part *part,
                      bool has_same_owner) {
    char *name =
        has_same_owner ? copy_string("the same") : describe_owner(labels_of(growth), part->owner);
    char *through = describe_chain(labels_of(growth), &part->chain);
    const char *verb = !part->owner->holder_count ? "held by " : has_same_owner ? "shared by " : "";
    document_finding(document, "%s more is %s%s%s.", format_bytes((uint64_t)part->growth).text,
                     verb, name, through);
    add_kind_finding(document, part->owner);
    release(name);
    release(through);
}

/* Without the bytes that it only took over from others of its family. */
static Change net_of(Change change) {
    int64_t taken_over = growth_of(&change) - GREATER(change.family_growth, 0);
    if (taken_over <= 0 || !change.donor) return change;
    if ((uint64_t)taken_over > change.bytes[0]) change.owners[0] = change.donor;
    change.bytes[0] += (uint64_t)taken_over;
    return change;
}

/* What the owners gained and lost, net of what passed within their families. */
typedef struct Gains {
    int64_t gained, lost;
    Crowd threads;
    Parts parts; /* the largest first */
} Gains;

static Gains sum_gains(const HeapGrowth *growth) {
    Gains gains = {0};
    for (size_t i = 0; i < growth->owners.count; i++) {
        Change change = net_of(growth->owners.items[i]);
        gains.lost -= LESSER(growth_of(&change), 0);
        gains.gained += GREATER(growth_of(&change), 0);
        if (growth_of(&change) > GREATER(total_growth(growth), 0) / LEAST_PART &&
            change.owners[1]->tier != TIER_UNREACHED)
            add_parts(&gains.parts, growth, &change);
    }
    for (size_t i = growth->owners.count; i-- > 0;) {
        const Change *change = &growth->owners.items[i];
        crowd_add(&gains.threads, change->owners[side_of(change)], growth_of(change));
    }
    ARRAY_SORT(gains.parts, compare_parts);
    return gains;
}

/* Names the largest parts, and the threads together in their place among them. */
static void blame_owners(Document *document, const HeapGrowth *growth, const Gains *gains,
                         int64_t least) {
    const Part *parts = gains->parts.items;
    const OwnerSummary *previous = NULL;
    int64_t of_threads = gains->threads.bytes;
    int64_t notable = GREATER(least, total_growth(growth) / LEAST_PART);
    size_t count = LESSER(gains->parts.count, MOST_FINDINGS);
    for (size_t i = 0; i <= count; i++) {
        if (of_threads > notable && (i == count || of_threads > parts[i].growth)) {
            document_finding(document, "%s more is held by " ALL_THREADS ".",
                             format_bytes((uint64_t)of_threads).text);
            of_threads = 0;
            previous = NULL;
        }
        if (i == count || (i && parts[i].growth <= least)) continue;
        find_part(document, growth, &parts[i], previous && parts[i].owner == previous);
        previous = parts[i].owner;
    }
}

/* Bytes that only changed hands would pass for a leak. If the gains that remain are far more than
   the heap's, most of them are such bytes, and no owner is blamed. */
static void find_growth(Document *document, const HeapGrowth *growth) {
    int64_t total = total_growth(growth);
    int64_t least = (int64_t)(growth->shots[1].bytes / LEAST_PART_OF_HEAP);
    Gains gains = sum_gains(growth);
    if (gains.gained / 2 < total) blame_owners(document, growth, &gains, least);
    int64_t exchanged = LESSER(gains.lost, gains.lost + total);
    if (exchanged > GREATER(least, imaxabs(total) / LEAST_PART))
        document_finding(
            document, "Some owners gained %s that others lost, which may only have changed hands.",
            format_bytes((uint64_t)exchanged).text);
    release(gains.parts.items);
}

static void add_owner_rows(Table *table, const HeapGrowth *growth, const Change *change) {
    const OwnerSummary *owner = change->owners[side_of(change)];
    Parts parts = {0};
    add_parts(&parts, growth, change);
    Chain chain =
        parts.count ? parts.items[0].chain : chain_of(&growth->shots[0], change->owners[0], NULL);
    table_value(table, format_change(growth_of(change), format_bytes));
    table_value(table, format_bytes(change->bytes[1]));
    table_owner_cell(table, labels_of(growth), owner, parts.count > 1 ? NULL : &chain);
    for (size_t i = 0; i < parts.count && parts.count > 1; i++)
        table_part_row(table, labels_of(growth), format_change(parts.items[i].growth, format_bytes),
                       &parts.items[i].chain);
    release(parts.items);
}

static void add_owners(Document *document, const HeapGrowth *growth, uint64_t top) {
    Changes changes = rank_changes(growth, &growth->owners, &(Filter)NO_FILTER);
    document_heading(document, "Owners that changed: %s", format_count(changes.count).text);
    if (!changes.count) return;
    Table *table =
        document_table(document, "rrw", "Growth|Retained|Owner, and the chain that grew most");
    for (size_t i = 0, shown = table_top(table, changes.count, top); i < shown; i++) {
        const Change *change = &changes.items[i];
        add_owner_rows(table, growth, change);
        add_kind_note(document, change->owners[side_of(change)]->kind);
    }
    release(changes.items);
}

/* -- The document -- */

static void add_classes(Document *document, const HeapGrowth *growth, const Filter *filter,
                        uint64_t top) {
    Changes changes = rank_changes(growth, &growth->classes, filter);
    document_heading(document, "Classes that changed: %s", format_count(changes.count).text);
    if (!changes.count) return;
    Table *table = document_table(document, "rrrrn", "Growth|Own size|Growth|Objects|Class");
    for (size_t i = 0, shown = table_top(table, changes.count, top); i < shown; i++) {
        const Change *change = &changes.items[i];
        table_value(table, format_change(growth_of(change), format_bytes));
        table_value(table, format_bytes(change->bytes[1]));
        table_value(table, format_change(count_growth(change), format_count));
        table_value(table, format_count(change->counts[1]));
        table_cell(table, label_text(labels_of(growth), change->name));
    }
    release(changes.items);
}

static void add_survivors(Document *document, const HeapGrowth *growth, const Filter *filter,
                          uint64_t top) {
    const Recording *recording = growth->shots[1].recording;
    Sites sites = choose_sites(growth, filter);
    document_heading(document,
                     "Sites of the objects made since shot %" PRIu64 " and alive in shot %" PRIu64
                     ": %s",
                     growth->shots[0].shot->number, growth->shots[1].shot->number,
                     format_count(sites.count).text);
    if (lacks_backtraces(recording))
        document_note(document, "Sites were not recorded: %s.",
                      explain_missing_sites(recording).text);
    if (!has_events_of(recording, TOPIC_MOVES))
        document_note(document, "Objects that have moved are missing here: %s.",
                      explain_absence(recording, TOPIC_MOVES).text);
    Table *table = sites.count ? document_table(document, "rrnn", "Size|Objects|Class|Site") : NULL;
    for (size_t i = 0, shown = table ? table_top(table, sites.count, top) : 0; i < shown; i++) {
        table_value(table, format_bytes(sites.items[i].sums.amount));
        table_value(table, format_count(sites.items[i].sums.count));
        table_cell(table, label_text(recording->labels, sites.items[i].subject));
        table_site_cells(table, recording, &sites.items[i]);
    }
    add_site_notes(document, recording, &growth->origins.stacks, growth->origins.survivors.total,
                   "objects");
    release(sites.items);
}

void report_heap_growth(Document *document, const HeapGrowth *growth, const Filter *filter,
                        uint64_t top) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    const Recording *recording = to->recording;
    document_finding(
        document,
        "From shot %s at %s to shot %s at %s, the heap changed by %s and %s objects, to %s.",
        format_shot(from->shot).text, recording_moment(recording, from->shot->begin).text,
        format_shot(to->shot).text, recording_moment(recording, to->shot->begin).text,
        format_change(total_growth(growth), format_bytes).text,
        format_change(difference(from->objects, to->objects), format_count).text,
        format_bytes(to->bytes).text);
    if (from->shot != to->shot)
        add_shot_caveats(document, recording, from->shot, (RootGaps){0}, from->bytes);
    if (!add_shot_caveats(document, recording, to->shot, to->gaps, to->bytes))
        find_growth(document, growth);
    add_owners(document, growth, top);
    add_classes(document, growth, filter, top);
    if (growth->has_origins)
        add_survivors(document, growth, filter, top);
    else if (from->shot->number < to->shot->number)
        document_note(document, "Where the new objects were made is not known: %s.",
                      explain_absence(recording, TOPIC_ALLOCATIONS).text);
}

/* -- JSON -- */

static void write_side(Json *json, const char *key, const HeapSummary *summary) {
    if (!summary->shot) {
        json_null(json, key);
        return;
    }
    json_begin_object(json, key);
    write_shot_totals(json, summary);
    json_end_object(json);
}

static void write_owner_change(Json *json, const HeapGrowth *growth, const Change *change) {
    const OwnerSummary *owner = change->owners[side_of(change)];
    Chain chain = chain_of(&growth->shots[side_of(change)], owner, NULL);
    Parts parts = {0};
    add_parts(&parts, growth, change);
    json_begin_object(json, NULL);
    write_owner(json, labels_of(growth), owner);
    write_chain(json, labels_of(growth), &chain);
    json_unsigned(json, "retained", change->bytes[1]);
    json_signed(json, "growth", growth_of(change));
    json_begin_array(json, "parts");
    for (size_t i = 0; i < parts.count; i++) {
        json_begin_object(json, NULL);
        write_chain(json, labels_of(growth), &parts.items[i].chain);
        json_signed(json, "growth", parts.items[i].growth);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    release(parts.items);
}

static void write_classes(Json *json, const HeapGrowth *growth, const Filter *filter) {
    Changes changes = {0};
    for (size_t i = 0; i < growth->classes.count; i++)
        if (filter_matches(filter, label_text(labels_of(growth), growth->classes.items[i].name)))
            ARRAY_PUSH(changes, growth->classes.items[i]);
    if (filter->by_count) ARRAY_SORT(changes, compare_count_growth);
    json_begin_array(json, "classes");
    for (size_t i = 0; i < changes.count; i++) {
        const Change *change = &changes.items[i];
        json_begin_object(json, NULL);
        json_string(json, "name", label_text(labels_of(growth), change->name));
        json_unsigned(json, "count", change->counts[1]);
        json_unsigned(json, "bytes", change->bytes[1]);
        json_signed(json, "count_growth", count_growth(change));
        json_signed(json, "growth", growth_of(change));
        json_end_object(json);
    }
    json_end_array(json);
    release(changes.items);
}

static void write_survivors(Json *json, const HeapGrowth *growth, const Filter *filter) {
    const Labels *labels = labels_of(growth);
    Sites sites = choose_sites(growth, filter);
    json_begin_array(json, "sites");
    for (size_t i = 0; i < sites.count; i++) {
        Site site = sites.items[i];
        /* Here `method` has never been null. */
        if (!site.method)
            site.method =
                label_of_text(labels_of(growth), site_text(growth->shots[1].recording, NO_LABEL));
        json_begin_object(json, NULL);
        write_site(json, labels, &site);
        json_string(json, "class", label_text(labels, site.subject));
        json_unsigned(json, "count", site.sums.count);
        json_unsigned(json, "bytes", site.sums.amount);
        json_end_object(json);
    }
    json_end_array(json);
    release(sites.items);
}

void report_heap_growth_json(Json *json, const char *key, const HeapGrowth *growth,
                             const Filter *filter) {
    const HeapSummary *from = &growth->shots[0], *to = &growth->shots[1];
    json_begin_object(json, key);
    write_side(json, "from", from);
    write_side(json, "to", to);
    json_signed(json, "growth", total_growth(growth));
    json_signed(json, "count_growth", difference(from->objects, to->objects));
    json_begin_array(json, "owners");
    for (size_t i = 0; i < growth->owners.count; i++)
        write_owner_change(json, growth, &growth->owners.items[i]);
    json_end_array(json);
    write_classes(json, growth, filter);
    if (growth->has_origins)
        write_survivors(json, growth, filter);
    else
        json_null(json, "sites");
    json_end_object(json);
}
