#include "formats/short_names.h"
#include "reports/heap.h"
#include "reports/owners.h"

static const char *const course_names[] = {"steady", "unclear", "settled", "flat"};

typedef ARRAY(TrendRow) Rows;

/* In the last shot that is judged. */
static TrendPoint last_of(const HeapTrend *trend, const TrendRow *row) {
    return row->points[trend->steps];
}

/* Without matches, what does not grow is left out. The caller frees the items. */
static Rows choose_rows(const HeapTrend *trend, const TrendRows *all, const Filter *filter) {
    Rows rows = {0};
    for (const TrendRow *row = all->items; row < all->items + all->count; row++)
        if (filter->matches.count
                ? filter_matches(filter, label_text(trend->recording->labels, row->name))
                : row->course != COURSE_FLAT)
            ARRAY_PUSH(rows, *row);
    return rows;
}

/* -- The document -- */

/* Growth is worth a sentence from this many objects, or this part of the heap's bytes. */
enum { LEAST_NEW_OBJECTS = 10, LEAST_PART_OF_HEAP = 1000 };

static bool gains_notable_bytes(const HeapTrend *trend, const TrendRow *row) {
    uint64_t least = last_of(trend, &trend->total).bytes / LEAST_PART_OF_HEAP / trend->steps;
    return row->rate > (int64_t)least;
}

static bool gains_objects_steadily(const HeapTrend *trend, const TrendRow *class) {
    return class->course == COURSE_STEADY &&
           last_of(trend, class).count >= class->points[0].count + LEAST_NEW_OBJECTS;
}

/* The fastest of the user's own classes that do, or else the fastest of all, or NULL. */
static const TrendRow *find_leaking_class(const HeapTrend *trend) {
    const TrendRow *fastest = NULL;
    for (size_t i = 0; i < trend->classes.count; i++) {
        const TrendRow *row = &trend->classes.items[i];
        if (!gains_objects_steadily(trend, row)) continue;
        if (!label_is(trend->recording->labels, row->name, IS_FOREIGN | IS_ARRAY)) return row;
        if (!fastest) fastest = row;
    }
    return fastest;
}

static void find_overall_course(Document *document, const HeapTrend *trend) {
    static const char *const verdicts[] = {
        "it kept growing", "it grew, but not evenly enough to tell a leak from a warm-up",
        "it grew and then settled, as in a warm-up", "it shows no lasting growth"};
    bool is_steady = trend->total.course == COURSE_STEADY;
    document_finding(document, "Over %zu heapshots the heap went from %s to %s: %s%s%s%s.",
                     trend->steps + 1, format_bytes(trend->total.points[0].bytes).text,
                     format_bytes(last_of(trend, &trend->total).bytes).text,
                     trend->steps == 1
                         ? "it takes three from before the exit to tell a leak from a warm-up"
                         : verdicts[trend->total.course],
                     is_steady ? ", by at least " : "",
                     is_steady ? format_bytes((uint64_t)trend->total.rate).text : "",
                     is_steady ? " a shot" : "");
}

/* The fastest of this course, if its growth is notable and above `least_rate`. Returns its rate. */
static int64_t find_owner(Document *document, const HeapTrend *trend, Course course,
                          int64_t least_rate) {
    const TrendRow *row = trend->owners.items, *end = row + trend->owners.count;
    while (row < end && (row->course != course || row->owner.tier == TIER_UNREACHED)) row++;
    if (trend->threads.course == course && (row == end || trend->threads.rate > row->rate))
        row = &trend->threads;
    if (row == end || row->rate <= least_rate || !gains_notable_bytes(trend, row)) return 0;
    bool is_steady = course == COURSE_STEADY;
    document_finding(document, "What is held by %s%s %s %s a shot%s.",
                     row->name ? SHORT_NAME(label_text(trend->recording->labels, row->name))
                               : ALL_THREADS,
                     row->owner.holder_count ? " and others" : "",
                     is_steady ? "grows steadily, by at least" : "has lately grown by",
                     format_bytes((uint64_t)row->rate).text,
                     is_steady ? "" : "; a longer run would tell whether that goes on");
    if (row->name) add_kind_finding(document, &row->owner);
    return row->rate;
}

static void add_findings(Document *document, const HeapTrend *trend) {
    const Labels *labels = trend->recording->labels;
    const TrendRow *class = find_leaking_class(trend);
    find_overall_course(document, trend);
    if (trend->steps == 1) return;
    int64_t steady_rate = find_owner(document, trend, COURSE_STEADY, 0);
    find_owner(document, trend, COURSE_UNCLEAR, steady_rate);
    if (class)
        document_finding(document, "%s grows steadily, from %s object%s to %s.",
                         SHORT_NAME(label_text(labels, class->name)),
                         format_count(class->points[0].count).text, plural(class->points[0].count),
                         format_count(last_of(trend, class).count).text);
}

static void add_row(Table *table, const HeapTrend *trend, const TrendRow *row) {
    Labels *labels = trend->recording->labels;
    bool is_class = !row->owner.kind;
    table_cell(table, course_names[row->course]);
    table_value(
        table, format_change(row->rate, is_class && trend->by_count ? format_count : format_bytes));
    table_value(table, format_bytes(row->points[0].bytes));
    table_value(table, format_bytes(last_of(trend, row).bytes));
    if (!is_class) {
        table_format(table, "%s%s", SHORT_NAME(label_text(labels, row->name)),
                     row->owner.holder_count ? ", with what it shares" : "");
        return;
    }
    table_value(table, format_count(row->points[0].count));
    table_value(table, format_count(last_of(trend, row).count));
    table_cell(table, label_text(labels, row->name));
}

static void add_rows(Document *document, const HeapTrend *trend, const Rows *rows, uint64_t top) {
    if (!rows->count) return;
    bool are_classes = !rows->items[0].owner.kind;
    document_heading(document, "%s: %s", are_classes ? "Classes" : "Owners",
                     format_count(rows->count).text);
    Table *table = are_classes ? document_table(document, "lrrrrrn",
                                                "Growth|A shot|From|To|From objects|To|Class")
                               : document_table(document, "lrrrw", "Growth|A shot|From|To|Owner");
    for (size_t i = 0, shown = table_top(table, rows->count, top); i < shown; i++) {
        add_row(table, trend, &rows->items[i]);
        if (!are_classes) add_kind_note(document, rows->items[i].owner.kind);
    }
}

static void add_history(Document *document, const HeapTrend *trend, const TrendRow *row) {
    uint64_t most = 0;
    for (size_t i = 0; i < trend->shot_count; i++) most = GREATER(most, row->points[i].count);
    document_heading(document, "%s, shot by shot",
                     SHORT_NAME(label_text(trend->recording->labels, row->name)));
    Table *table = document_table(document, "rrrrb", "Shot|Time|Own size|Objects|");
    for (size_t i = 0; i < trend->shot_count; i++) {
        table_value(table, format_shot(trend->shots[i]));
        table_value(table, recording_moment(trend->recording, trend->shots[i]->begin));
        table_value(table, format_bytes(row->points[i].bytes));
        table_value(table, format_count(row->points[i].count));
        table_bar(table, row->points[i].count, most);
    }
}

/* Of the classes that match, that with the shortest name is the one that was meant. */
static const TrendRow *class_to_follow(const HeapTrend *trend, const Rows *classes) {
    const TrendRow *best = NULL;
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < classes->count; i++) {
        size_t width = text_width(label_text(trend->recording->labels, classes->items[i].name));
        if (width < shortest) best = &classes->items[i];
        shortest = LESSER(shortest, width);
    }
    return best;
}

void report_heap_trend(Document *document, const HeapTrend *trend, const Filter *filter,
                       uint64_t top) {
    const Heapshot *last = trend->shots[trend->shot_count - 1];
    Rows owners = choose_rows(trend, &trend->owners, &(Filter)NO_FILTER);
    Rows classes = choose_rows(trend, &trend->classes, filter);
    add_findings(document, trend);
    add_shot_caveats(document, trend->recording, last, trend->gaps,
                     trend->total.points[trend->shot_count - 1].bytes);
    if (trend->shots_passed_over)
        document_note(document, "These are spread evenly over the log's %s whole shots.",
                      format_count(trend->shot_count + trend->shots_passed_over).text);
    if (filter->matches.count && classes.count)
        add_history(document, trend, class_to_follow(trend, &classes));
    else if (filter->matches.count)
        document_note(document, "No class matches.");
    else
        add_rows(document, trend, &owners, top);
    add_rows(document, trend, &classes, top);
    if (classes.count)
        document_note(document,
                      "Steady: it grew all along. Unclear: late, in leaps, ever more slowly, or "
                      "in too few shots to tell. Settled: it has stopped.");
    release(owners.items);
    release(classes.items);
}

/* -- JSON -- */

static void write_row(Json *json, const HeapTrend *trend, const TrendRow *row) {
    json_string(json, "course", course_names[row->course]);
    json_signed(json, "rate", row->rate);
    json_begin_array(json, "bytes");
    for (size_t i = 0; i < trend->shot_count; i++) json_unsigned(json, NULL, row->points[i].bytes);
    json_end_array(json);
    if (row->owner.kind) return;
    json_begin_array(json, "counts");
    for (size_t i = 0; i < trend->shot_count; i++) json_unsigned(json, NULL, row->points[i].count);
    json_end_array(json);
}

static void write_rows(Json *json, const char *key, const HeapTrend *trend, const TrendRows *rows,
                       const Filter *filter) {
    const Labels *labels = trend->recording->labels;
    json_begin_array(json, key);
    for (const TrendRow *row = rows->items; row < rows->items + rows->count; row++) {
        if (!filter_matches(filter, label_text(labels, row->name))) continue;
        json_begin_object(json, NULL);
        json_string(json, "name", label_text(labels, row->name));
        write_row(json, trend, row);
        json_end_object(json);
    }
    json_end_array(json);
}

void report_heap_trend_json(Json *json, const char *key, const HeapTrend *trend,
                            const Filter *filter) {
    json_begin_object(json, key);
    json_begin_array(json, "shots");
    for (size_t i = 0; i < trend->shot_count; i++) {
        json_begin_object(json, NULL);
        write_shot(json, trend->shots[i]);
        json_end_object(json);
    }
    json_end_array(json);
    write_row(json, trend, &trend->total);
    write_rows(json, "owners", trend, &trend->owners, &(Filter)NO_FILTER);
    write_rows(json, "classes", trend, &trend->classes, filter);
    json_end_object(json);
}
