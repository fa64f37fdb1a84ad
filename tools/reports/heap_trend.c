#include "formats/short_names.h"
#include "reports/heap.h"
#include "reports/leaks.h"
#include "reports/shots.h"

static const char *const course_names[] = {"steady", "unclear", "settled", "flat"};

typedef ARRAY(TrendRow) Rows;

/* Without matches, a document leaves out what does not grow. */
static Rows choose_rows(const Out *out, const HeapTrend *trend, const TrendRows *all,
                        const Filter *filter) {
    Rows rows = {0};
    for (size_t i = 0; i < all->count; i++)
        if (filter->matches.count
                ? filter_matches(filter, label_text(trend->recording->labels, all->items[i].name))
                : out->json || all->items[i].course != COURSE_FLAT)
            ARRAY_PUSH(rows, all->items[i]);
    return rows;
}

static void add_overall_course(Out *out, const HeapTrend *trend) {
    static const char *const verdicts[] = {
        "it kept growing", "it grew, but not evenly enough to tell a leak from a warm-up",
        "it grew and then settled, as in a warm-up", "it shows no lasting growth"};
    const ShotList *shots = &trend->history->shots;
    const char *verdict = shots->count == 2
                              ? "it takes three from before the exit to tell a leak from a warm-up"
                              : verdicts[trend->total.course];
    if (trend->total.course == COURSE_STEADY)
        verdict = format_text("%s, by at least %s a shot", verdict,
                              format_bytes((uint64_t)trend->total.rate).text);
    out_remark(out, "Over %s heapshots the heap went from %s to %s: %s.",
               format_count(shots->count).text, format_bytes(shots->items[0]->bytes).text,
               format_bytes(ARRAY_LAST(*shots)->bytes).text, verdict);
    if (shots->count > trend->shot_count)
        out_note(out, "The tables take the smallest shot from each of %zu stretches of the log.",
                 trend->shot_count);
}

static void write_points(Json *json, const HeapTrend *trend, const TrendRow *row) {
    for (int counts = 0; counts <= !row->kind; counts++) {
        json_begin_array(json, counts ? "counts" : "bytes");
        for (size_t i = 0; i < trend->shot_count; i++)
            json_unsigned(json, NULL, counts ? row->points[i].count : row->points[i].bytes);
        json_end_array(json);
    }
}

static void add_course_cells(Out *out, const HeapTrend *trend, const TrendRow *row) {
    TrendPoint first = row->points[0], last = row->points[trend->shot_count - 1];
    out_words(out, "course", "Growth", course_names[row->course]);
    out_change(out, "rate", "A shot", row->rate,
               !row->kind && trend->by_count ? format_count : format_bytes);
    out_bytes(out, NULL, "From", first.bytes);
    out_bytes(out, NULL, "To", last.bytes);
    out_count(out, NULL, row->kind ? NULL : "From objects", first.count);
    out_count(out, NULL, row->kind ? NULL : "To", last.count);
    if (out->json) write_points(out->json, trend, row);
}

static void add_places(Out *out, const HeapTrend *trend) {
    Rows places = choose_rows(out, trend, &trend->places, &(Filter)NO_FILTER);
    if (places.count) out_heading(out, "Places: %s", format_count(places.count).text);
    EACH_TOP_ROW (i, out, "places", places.count) {
        add_course_cells(out, trend, &places.items[i]);
        out_sentence(
            out, "name", "Place",
            (out->json ? place_key : describe_place)(trend->recording, places.items[i].field));
        out_kind_note(out, places.items[i].kind);
    }
}

/* Of the classes that match, that with the shortest name is the one that was meant. */
static void add_shots_of_class(Out *out, const HeapTrend *trend, const Rows *classes) {
    const Labels *labels = trend->recording->labels;
    const TrendRow *row = classes->items;
    uint64_t most = 0;
    for (size_t i = 1; i < classes->count; i++)
        if (text_width(label_text(labels, classes->items[i].name)) <
            text_width(label_text(labels, row->name)))
            row = &classes->items[i];
    for (size_t i = 0; i < trend->shot_count; i++) most = GREATER(most, row->points[i].count);
    out_heading(out, "%s, shot by shot", SHORT_NAME(label_text(labels, row->name)));
    EACH_ROW (i, out, NULL, trend->shot_count) {
        out_value(out, "Shot", format_shot(trend->shots[i]));
        out_moment(out, NULL, "Time", true, trend->shots[i]->begin);
        out_bytes(out, NULL, "Own size", row->points[i].bytes);
        out_count(out, NULL, "Objects", row->points[i].count);
        out_bar(out, row->points[i].count, most);
    }
}

static void add_members(Out *out, const HeapTrend *trend) {
    EACH_ROW (i, out, "shots", trend->shot_count) out_shot(out, trend->shots[i]);
    add_course_cells(out, trend, &trend->total);
    EACH_ROW (i, out, "owners", trend->owners.count) {
        out_name(out, "name", NULL,
                 label_text(trend->recording->labels, trend->owners.items[i].name));
        add_course_cells(out, trend, &trend->owners.items[i]);
    }
}

void report_heap_trend(Out *out, const HeapTrend *trend, const Piles *piles, const Filter *filter) {
    Rows classes = choose_rows(out, trend, &trend->classes, filter);
    if (!out_leak_findings(out, trend->history, piles) && trend->shot_count > 2)
        out_remark(out, "No place keeps growing by enough to matter.");
    add_overall_course(out, trend);
    if (out->json) add_members(out, trend);
    if (out->json || !filter->matches.count)
        add_places(out, trend);
    else if (classes.count)
        add_shots_of_class(out, trend, &classes);
    else
        out_note(out, "No class matches.");
    if (classes.count) out_heading(out, "Classes: %s", format_count(classes.count).text);
    EACH_TOP_ROW (i, out, "classes", classes.count) {
        add_course_cells(out, trend, &classes.items[i]);
        out_name(out, "name", "Class", label_text(trend->recording->labels, classes.items[i].name));
    }
    if (classes.count)
        out_note(out, "Steady: it grew all along. Unclear: late, in leaps, ever more slowly, or in "
                      "too few shots to tell. Settled: it has stopped.");
}
