#include "analysis/census.h"

#include <string.h>

/* Whether the latest of a pair of events, by time, was the opening one. */
typedef struct Bracket {
    uint64_t time;
    bool is_open;
} Bracket;

static void note_bracket(Bracket *bracket, uint64_t time, bool opens) {
    if (time >= bracket->time) *bracket = (Bracket){time, opens};
}

/* The finalizer's thread and the profiler's writer end only when the runtime shuts down. */
static bool saw_shutdown(const ThreadTable *table) {
    for (size_t i = 0; i < table->threads.count; i++) {
        const Thread *thread = &table->threads.items[i];
        if (thread->has_end && thread->name &&
            (strcmp(thread->name, "Finalizer") == 0 ||
             strcmp(thread->name, "Profiler Writer") == 0))
            return true;
    }
    return false;
}

void take_census(Log *log, Census *census) {
    Bracket pause = {0}, heapshot = {0};
    *census = (Census){0};
    log_begin_pass(log, ALL_KINDS, FILE_ORDER);
    for (mlpd_event e; log_next(log, &e);) {
        census->events++;
        census->events_of_kind[e.kind]++;
        census->kinds |= MLPD_KIND_BIT(e.kind);
        thread_table_add(&census->threads, &e);
        if (e.kind == MLPD_GC && e.as.gc.phase == MLPD_PHASE_PRE_STOP_WORLD)
            note_bracket(&pause, e.time, true);
        else if (e.kind == MLPD_GC && e.as.gc.phase == MLPD_PHASE_POST_START_WORLD)
            note_bracket(&pause, e.time, false);
        else if (e.kind == MLPD_HEAP_BEGIN || e.kind == MLPD_HEAP_END)
            note_bracket(&heapshot, e.time, e.kind == MLPD_HEAP_BEGIN);
    }
    thread_table_finish(&census->threads);
    census->ends_in_pause = pause.is_open;
    census->ends_in_heapshot = heapshot.is_open;
    census->can_see_shutdown = log->header.format >= 11;
    census->saw_shutdown = saw_shutdown(&census->threads);
}
