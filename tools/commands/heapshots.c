#include "commands/heapshots.h"

#include <inttypes.h>
#include <string.h>

#include "reports/heap.h"

/* -- Reading -- */

static void read_graph(Driver *driver, const Heapshot *shot, bool keeps_addresses,
                       HeapGraph *graph) {
    GraphReader reader;
    graph_reader_init(&reader, graph, &driver->recording, shot, keeps_addresses);
    DRIVER_RUN(driver, &reader.analysis);
    if (reader.is_too_large)
        fail(EXIT_NO_ANSWER, "%s: heapshot %" PRIu64 " has over %d objects, references or roots",
             driver->recording.name, shot->number, MOST_HEAP_ITEMS);
}

void read_heap_graph(Driver *driver, const Heapshot *shot, bool keeps_addresses, HeapGraph *graph) {
    read_graph(driver, shot, keeps_addresses, graph);
    prepare_field_names(driver, graph, NULL);
}

void read_heap_summary(Driver *driver, const Heapshot *shot, HeapSummary *summary) {
    HeapGraph graph;
    Numbers shown = {0};
    read_graph(driver, shot, false, &graph);
    heap_summarize(summary, &graph);
    for (size_t i = 0; i < summary->branches.count; i++)
        if (summary->branches.items[i].field.holder)
            ARRAY_PUSH(shown, summary->branches.items[i].field.holder);
    prepare_field_names(driver, &graph, &shown);
    heap_graph_free(&graph);
}

/* Addresses serve only to find where objects were made. */
static void read_for_leaks(void *context, const Heapshot *shot, bool may_have_leaks,
                           HeapGraph *graph) {
    Driver *driver = context;
    read_graph(driver, shot, may_have_leaks && has_events_of(&driver->recording, TOPIC_ALLOCATIONS),
               graph);
}

static void check_names(void *driver, const HeapGraph *graph) {
    prepare_field_names(driver, graph, NULL);
}

/* The leaks are all between these two shots, and get their sites. NULL if none can be known. */
static const Origins *read_origins(Driver *driver, const Heapshot *from, const Heapshot *to,
                                   Leak *leaks, size_t count) {
    if (!has_events_of(&driver->recording, TOPIC_ALLOCATIONS) ||
        (from && from->number >= to->number))
        return NULL;
    Origins *origins = allocate(1, sizeof *origins);
    origins_init(origins, &driver->recording, from, to, AS_FAR_AS_SITES);
    for (size_t i = count; i--;)
        for (size_t k = 0; k < leaks[i].addresses.count; k++)
            *map_insert(&origins->groups, leaks[i].addresses.items[k]) = i + 1;
    DRIVER_RUN(driver, &origins->analysis);
    for (uint32_t i = 0; i < count; i++) leaks[i].site = maker_of_group(origins, i + 1);
    return origins;
}

void read_leaks(Driver *first, const Heapshot *from, Driver *second, const Heapshot *to,
                HeapSummary summaries[2], Leaks *leaks) {
    HeapGraph before, after;
    read_heap_graph(first, from, false, &before);
    heap_summarize(&summaries[0], &before);
    read_for_leaks(second, to, true, &after);
    check_names(second, &after);
    heap_summarize(&summaries[1], &after);
    *leaks = (Leaks){0};
    if (to->bytes >= add_capped(from->bytes, LEAST_LEAK)) find_leaks(leaks, &before, &after);
    leaks_trim(leaks);
    heap_graph_free(&before);
    heap_graph_free(&after);
    if (leaks->list.count) read_origins(second, NULL, to, leaks->list.items, leaks->list.count);
}

void read_heap_history(Driver *driver, HeapHistory *history) {
    heap_history_find(history,
                      &(ShotSource){&driver->recording, read_for_leaks, check_names, driver});
    Leak *leaks = history->leaks.items;
    for (size_t first = 0, end = 0; first < history->leaks.count; first = end) {
        while (end < history->leaks.count && leaks[end].from == leaks[first].from &&
               leaks[end].to == leaks[first].to)
            end++;
        read_origins(driver, leaks[first].from, leaks[first].to, leaks + first, end - first);
    }
}

void read_heap_trend(Driver *driver, const HeapHistory *history, bool by_count, bool with_owners,
                     HeapTrend *trend) {
    heap_trend_find(trend, history,
                    &(ShotSource){&driver->recording, read_for_leaks, check_names, driver},
                    by_count, with_owners);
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

/* -- Showing -- */

void show_heap(Out *out, Driver *driver, const Filter *filter, const Heapshot *shot,
               HeapSummary *summary) {
    read_heap_summary(driver, shot, summary);
    report_heap(out, summary, filter);
}

int64_t show_heap_growth(Out *out, Driver *driver, const Filter *filter, const Heapshot *from,
                         const Heapshot *to) {
    HeapGrowth growth = {0};
    HeapGraph graphs[2] = {0};
    for (int side = !from; side < 2; side++) {
        read_for_leaks(driver, side ? to : from, side, &graphs[side]);
        if (side || out->json) check_names(driver, &graphs[side]);
        (out->json ? heap_summarize : heap_count)(&growth.shots[side], &graphs[side]);
    }
    find_leaks(&growth.leaks, from ? &graphs[0] : NULL, &graphs[1]);
    heap_graph_free(&graphs[0]);
    heap_graph_free(&graphs[1]);
    heap_growth_compare(&growth);
    growth.origins =
        read_origins(driver, from, to, growth.leaks.list.items, growth.leaks.list.count);
    report_heap_growth(out, &growth, filter);
    return difference(growth.shots[0].bytes, growth.shots[1].bytes);
}
