#include "commands/heapshots.h"

#include <inttypes.h>
#include <string.h>

#include "reports/heap.h"

/* -- Reading -- */

void read_heap_graph(Driver *driver, const Heapshot *shot, unsigned parts, HeapGraph *graph) {
    GraphReader reader;
    graph_reader_init(&reader, graph, &driver->recording, shot, parts);
    DRIVER_RUN(driver, &reader.analysis);
    if (reader.is_too_large)
        fail(EXIT_NO_ANSWER, "%s: heapshot %" PRIu64 " has over %d objects, references or roots",
             driver->recording.name, shot->number, MOST_HEAP_ITEMS);
}

void read_heap_summary(Driver *driver, const Heapshot *shot, HeapSummary *summary) {
    HeapGraph graph;
    read_heap_graph(driver, shot, 0, &graph);
    heap_summarize(summary, &graph);
    heap_graph_free(&graph);
}

/* The growth has its summaries. */
static void finish_growth(Driver *driver, HeapGrowth *growth) {
    const Heapshot *from = growth->shots[0].shot, *to = growth->shots[1].shot;
    heap_growth_compare(growth);
    growth->has_origins = has_events_of(&driver->recording, TOPIC_ALLOCATIONS) &&
                          (!from || from->number < to->number);
    if (!growth->has_origins) return;
    origins_init(&growth->origins, &driver->recording, from, to, 0);
    DRIVER_RUN(driver, &growth->origins.analysis);
}

void read_heap_growth(Driver *driver, const Heapshot *from, const Heapshot *to,
                      HeapGrowth *growth) {
    *growth = (HeapGrowth){0};
    if (from) read_heap_summary(driver, from, &growth->shots[0]);
    read_heap_summary(driver, to, &growth->shots[1]);
    finish_growth(driver, growth);
}

void read_heap_trend(Driver *driver, bool by_count, HeapTrend *trend, HeapGrowth *overall) {
    heap_trend_init(trend, &driver->recording);
    if (overall) *overall = (HeapGrowth){0};
    for (size_t i = 0; i < trend->shot_count; i++) {
        bool is_last = i + 1 == trend->shot_count;
        HeapSummary summary;
        read_heap_summary(driver, trend->shots[i], &summary);
        heap_trend_add(trend, i, &summary);
        if (overall && (i == 0 || is_last))
            overall->shots[is_last] = summary;
        else
            heap_summary_free(&summary);
    }
    heap_trend_rank(trend, by_count);
    if (overall && trend->shot_count > 1) finish_growth(driver, overall);
}

/* -- Choosing -- */

/* 0 if it is no number. */
static uint64_t number_in(const char *name) {
    return name[strspn(name, "0123456789")] ? 0 : strtoull(name, NULL, 10);
}

void check_shot_name(const Usage *usage, const char *name) {
    if (!number_in(name) && strcmp(name, "first") != 0 && strcmp(name, "last") != 0)
        fail_usage(usage, "a shot is a number from 1, 'first' or 'last', not '%s'", name);
}

static _Noreturn void fail_without_whole_shot(const Recording *recording) {
    const Heapshot *shot = recording->heapshots.list.items + recording->heapshots.list.count;
    while (shot-- != recording->heapshots.list.items)
        if (shot->objects)
            fail(EXIT_NO_ANSWER,
                 "%s: no heapshot is whole; --shot %" PRIu64 " reads what there is of a %s one",
                 recording->name, shot->number, heapshot_state_name(shot));
    fail(EXIT_NO_ANSWER, "%s: no heapshot has objects", recording->name);
}

const Heapshot *choose_heapshot(Driver *driver, const char *name) {
    const Recording *recording = &driver->recording;
    const Heapshots *shots = &recording->heapshots;
    uint64_t number = number_in(name);
    require_events(driver, TOPIC_HEAP);
    if (number > shots->list.count)
        fail(EXIT_NO_ANSWER, "%s: has no heapshot %s; it holds %zu", recording->name, name,
             shots->list.count);
    const Heapshot *shot = number                       ? &shots->list.items[number - 1]
                           : strcmp(name, "first") == 0 ? first_heapshot(shots)
                                                        : default_heapshot(shots);
    if (!shot) fail_without_whole_shot(recording);
    accept_heapshot(driver, shot);
    return shot;
}

void accept_heapshot(Driver *driver, const Heapshot *shot) {
    const char *name = driver->recording.name;
    require_events(driver, TOPIC_HEAP);
    if (!shot->objects)
        fail(EXIT_NO_ANSWER, "%s: heapshot %" PRIu64 " has no objects", name, shot->number);
    if (shot->state != HEAPSHOT_WHOLE)
        warn_user("%s: heapshot %" PRIu64 " is %s, so objects and roots may be missing", name,
                  shot->number, heapshot_state_name(shot));
    const Heapshot *usual = default_heapshot(&driver->recording.heapshots);
    if (shot->is_at_exit && usual && usual->number < shot->number)
        warn_user("%s: heapshot %" PRIu64 " was taken at exit, and lacks what stacks and thread "
                  "statics held; 'last' names shot %" PRIu64,
                  name, shot->number, usual->number);
}

void note_broken_heapshots(Run *run, const Recording *recording) {
    if (recording->is_cut || recording->damage.count) return;
    for (size_t i = 0; i < recording->heapshots.list.count; i++) {
        const Heapshot *shot = &recording->heapshots.list.items[i];
        if (shot->state == HEAPSHOT_WHOLE) continue;
        warn_user("%s: part of heapshot %" PRIu64 " is missing, at offset %" PRIu64,
                  recording->name, shot->number, shot->last_offset);
        run->is_incomplete = true;
        return;
    }
}

int close_after_heapshots(Driver *driver) {
    const char *name = driver->recording.name;
    const Heapshots *shots = &driver->recording.heapshots;
    Heapshot broken = {0};
    for (size_t i = 0; i < shots->list.count && !broken.number; i++)
        if (shots->list.items[i].state != HEAPSHOT_WHOLE) broken = shots->list.items[i];
    int status = driver_close(driver);
    if (status != EXIT_DONE || !broken.number) return status;
    warn_user("%s: part of heapshot %" PRIu64 " is missing, at offset %" PRIu64, name,
              broken.number, broken.last_offset);
    return EXIT_INCOMPLETE;
}

/* -- Printing -- */

void print_heap(Driver *driver, const HeapView *view, const Heapshot *shot) {
    HeapSummary summary;
    Document document = {0};
    read_heap_summary(driver, shot, &summary);
    if (view->as_json)
        report_heap_json(STANDARD_JSON, NULL, &summary, &view->filter);
    else
        report_heap(&document, &summary, &view->filter, view->top);
    print_document(&document);
    heap_summary_free(&summary);
}

int64_t print_heap_growth(Driver *driver, const HeapView *view, const Heapshot *from,
                          const Heapshot *to) {
    HeapGrowth growth;
    Document document = {0};
    read_heap_growth(driver, from, to, &growth);
    if (view->as_json)
        report_heap_growth_json(STANDARD_JSON, NULL, &growth, &view->filter);
    else
        report_heap_growth(&document, &growth, &view->filter, view->top);
    print_document(&document);
    int64_t bytes = difference(growth.shots[0].bytes, growth.shots[1].bytes);
    heap_growth_free(&growth);
    return bytes;
}
