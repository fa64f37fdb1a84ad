#include "model/ending.h"

#include <string.h>

static void note_pause_edge(Ending *ending, uint64_t time, bool begins, uint64_t faults) {
    if (time < ending->last_pause_edge) return;
    ending->last_pause_edge = time;
    ending->in_pause = begins;
    ending->faults_at_last_pause = faults;
    if (begins) ending->last_pause_begin = time;
}

void ending_add(Ending *ending, const mlpd_event *event, const ThreadTable *threads,
                uint64_t faults) {
    bool begins_pause = is_phase(event, MLPD_PHASE_PRE_STOP_WORLD);
    if (begins_pause || is_phase(event, MLPD_PHASE_POST_START_WORLD))
        note_pause_edge(ending, event->time, begins_pause, faults);
    if (is_phase(event, MLPD_PHASE_BEGIN) && event->as.gc.generation > 0) {
        ending->saw_major = true;
        ending->last_major = GREATER(ending->last_major, event->time);
    }
    /* Only at exit is coverage written, or the root domain's context unloaded. Unlike the ends of
       threads, these need no names from the log's start. */
    if (event->kind == MLPD_COVERAGE_ASSEMBLY ||
        (event->kind == MLPD_CONTEXT_UNLOAD && !event->as.context.domain && !event->as.context.id))
        ending->saw_shutdown = true;
    if (event->kind == MLPD_THREAD_END && !ending->profiler_end &&
        is_profiler_name(thread_name_at(threads, event->as.thread.id, event->time)))
        ending->profiler_end = event->time;
}

static uint64_t end_of_thread(const ThreadTable *table, const char *name) {
    uint64_t end = NEVER;
    for (size_t i = 0; i < table->threads.count; i++) {
        const Thread *thread = &table->threads.items[i];
        if (thread->has_end && thread->name && strcmp(thread->name, name) == 0) end = thread->end;
    }
    return end;
}

/* A runtime that exits collects the whole heap once more, for the sake of finalizers. So if all
   that a log shows is that it did exit, that was in its last pause. Boehm's collections are all of
   generation 0. */
static uint64_t guess_exit_begin(const Ending *ending, uint64_t faults) {
    bool is_whole_heap = !ending->saw_major || ending->last_major >= ending->last_pause_begin;
    bool is_surely_last = !ending->in_pause && ending->faults_at_last_pause == faults;
    bool is_exit = ending->saw_shutdown && ending->last_pause_edge && is_surely_last;
    return is_exit && is_whole_heap ? ending->last_pause_begin : NEVER;
}

/* The finalizer's thread and the profiler's writer end only when the runtime shuts down. From
   format 16 the writer ends just before the last collection. */
void ending_finish(Ending *ending, const mlpd_header *header, const ThreadTable *threads,
                   const Heapshots *shots, uint64_t faults) {
    uint64_t writer_end = end_of_thread(threads, "Profiler Writer");
    ending->saw_shutdown |= writer_end != NEVER || end_of_thread(threads, "Finalizer") != NEVER;
    ending->can_see_shutdown = header->format >= 11 || ending->saw_shutdown;
    ending->in_heapshot = shots->list.count && !ARRAY_LAST(shots->list).has_heap_end;
    ending->exit_begin = writer_end != NEVER ? writer_end : guess_exit_begin(ending, faults);
}
