#include "model/threads.h"

#include <stdlib.h>
#include <string.h>

static void note_seen(ThreadTable *table, uint64_t id, uint64_t time) {
    ThreadSoFar *known = KEYED_ITEM(table->seen, id, (ThreadSoFar){0});
    if (!known->has_events) ARRAY_PUSH(table->marks, (ThreadMark){id, time, 0, NULL});
    known->has_events = true;
}

static void end_run(ThreadTable *table, ThreadSoFar *known) {
    if (known->run.sums.count) ARRAY_PUSH(table->runs, known->run);
    known->run.sums.count = 0;
}

static void add_mark(ThreadTable *table, const mlpd_event *event) {
    char *name = event->kind == MLPD_THREAD_NAME ? copy_string(event->as.thread.name.data) : NULL;
    ThreadSoFar *known = KEYED_ITEM(table->seen, event->as.thread.id, (ThreadSoFar){0});
    if (name || (known->has_ended && event->kind == MLPD_THREAD_START)) known->name = name;
    end_run(table, known);
    known->has_ended = event->kind == MLPD_THREAD_END;
    ARRAY_PUSH(table->marks, (ThreadMark){event->as.thread.id, event->time, event->kind, name});
}

void thread_table_add(ThreadTable *table, const mlpd_event *event) {
    table->last_seen = event->thread;
    note_seen(table, event->thread, event->time);
    table->last_seen_at = table->seen.at;
    if (event->has & MLPD_HAS_SAMPLED_THREAD)
        note_seen(table, event->as.sample.sampled_thread, event->time);
    if (is_among(event, THREAD_KINDS)) add_mark(table, event);
}

static int compare_marks(const void *left, const void *right) {
    const ThreadMark *a = left, *b = right;
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(a->time, b->time);
}

static int compare_appearance(const void *left, const void *right) {
    return COMPARE(((const Thread *)left)->first_seen, ((const Thread *)right)->first_seen);
}

static int compare_claims(const void *left, const void *right) {
    const ThreadClaim *a = left, *b = right;
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(a->from, b->from);
}

bool is_profiler_name(const char *name) {
    static const char *const names[] = {"Profiler Writer", "Profiler Helper", "Profiler Dumper",
                                        "Profiler Sampler"};
    for (size_t i = 0; name && i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}

/* A thread can be named before it starts, so either begins a new one once the last has ended. */
static void apply_mark(ThreadTable *table, const ThreadMark *mark) {
    Thread *thread = table->threads.count ? &ARRAY_LAST(table->threads) : NULL;
    bool begins_another = mark->kind == MLPD_THREAD_START || mark->kind == MLPD_THREAD_NAME;
    if (!thread || thread->id != mark->id || (thread->has_end && begins_another)) {
        ARRAY_PUSH(table->threads, (Thread){.id = mark->id,
                                            .id_text = format_address(mark->id),
                                            .is_profiler = mark->id == 0,
                                            .first_seen = mark->time});
        thread = &ARRAY_LAST(table->threads);
    }
    if (mark->kind == MLPD_THREAD_START && !thread->has_start) {
        thread->has_start = true;
        thread->start = mark->time;
    } else if (mark->kind == MLPD_THREAD_END) {
        thread->has_end = true;
        thread->end = mark->time;
    } else if (mark->name) {
        thread->name = *mark->name ? mark->name : NULL;
        thread->is_profiler = is_profiler_name(mark->name);
    }
}

/* A thread logs a little before its start and after its end, so a gap is shared half and half. */
static void make_claims(ThreadTable *table) {
    for (size_t i = 0; i < table->threads.count; i++) {
        const Thread *thread = &table->threads.items[i];
        ARRAY_PUSH(table->claims, (ThreadClaim){thread->id, thread->first_seen, i});
    }
    ARRAY_SORT(table->claims, compare_claims);
    for (size_t i = 0; i < table->claims.count; i++) {
        ThreadClaim *claim = &table->claims.items[i];
        if (i == 0 || claim[-1].id != claim->id)
            claim->from = 0;
        else
            claim->from -= (claim->from - table->threads.items[claim[-1].thread].end) / 2;
    }
}

void thread_table_finish(ThreadTable *table) {
    ARRAY_SORT(table->marks, compare_marks);
    for (size_t i = 0; i < table->marks.count; i++) apply_mark(table, &table->marks.items[i]);
    ARRAY_SORT(table->threads, compare_appearance);
    make_claims(table);
    for (size_t i = 0; i < table->seen.count; i++) end_run(table, &table->seen.items[i]);
    for (size_t i = 0; i < table->runs.count; i++) {
        const AllocationRun *run = &table->runs.items[i];
        sums_add(&table->threads.items[thread_index(table, run->id, run->time)].allocated,
                 run->sums);
    }
}

const Thread *thread_table_find(const ThreadTable *table, uint64_t id, uint64_t time) {
    const ThreadClaim wanted = {id, time, 0}, *claims = table->claims.items;
    size_t low = 0, high = table->claims.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_claims(&claims[middle], &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && claims[low - 1].id == id ? &table->threads.items[claims[low - 1].thread] : NULL;
}

size_t thread_index(const ThreadTable *table, uint64_t id, uint64_t time) {
    const Thread *thread = thread_table_find(table, id, time);
    return thread ? (size_t)(thread - table->threads.items) : 0; /* or the file has changed */
}

const char *thread_name_at(const ThreadTable *table, uint64_t id, uint64_t time) {
    const Thread *thread = thread_table_find(table, id, time);
    if (thread) return thread->name;
    const ThreadSoFar *known = KEYED_FIND(table->seen, id);
    return known && known->name && *known->name ? known->name : NULL;
}

const char *thread_label_at(const ThreadTable *table, uint64_t id, uint64_t time,
                            Formatted *spare) {
    const char *name = thread_name_at(table, id, time);
    if (name) return name;
    *spare = format_address(id);
    return spare->text;
}

const char *thread_label(const Thread *thread) {
    return thread->name ? thread->name : thread->id_text.text;
}

void thread_table_free(ThreadTable *table) {
    for (size_t i = 0; i < table->marks.count; i++) release(table->marks.items[i].name);
    release(table->marks.items);
    release(table->claims.items);
    release(table->runs.items);
    release(table->threads.items);
    KEYED_FREE(table->seen);
}
