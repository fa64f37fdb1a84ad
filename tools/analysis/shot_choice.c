#include "analysis/shot_choice.h"

#include <inttypes.h>

#include "system/messages.h"

const Heapshot *heapshots_add_from_log(Heapshots *shots, Log *log, const mlpd_event *event) {
    shots->format = log->header.format;
    shots->faults = log->damaged_places;
    log->has_allocations |= event->kind == MLPD_ALLOC;
    return event->kind == MLPD_ALLOC ? NULL : heapshots_add(shots, event);
}

void heapshots_read(Heapshots *shots, Log *log) {
    *shots = (Heapshots){0};
    log_begin_pass(log, HEAPSHOT_KINDS | KIND(ALLOC), FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) heapshots_add_from_log(shots, log, &event);
    shots->faults = log->damaged_places;
    heapshots_finish(shots, log->is_cut);
}

static _Noreturn void fail_without_usable_shot(const Heapshots *shots, Log *log) {
    const Heapshot *partial = NULL;
    bool has_whole = false;
    for (size_t i = 0; i < shots->list.count; i++) {
        if (shots->list.items[i].objects) partial = &shots->list.items[i];
        has_whole |= shots->list.items[i].state == HEAPSHOT_WHOLE;
    }
    if (partial)
        fail(EXIT_NO_ANSWER,
             "%s: no heapshot is whole; --shot %" PRIu64 " reads what there is of a %s one",
             log->name, partial->number, heapshot_state_name(partial));
    if (has_whole)
        fail(EXIT_NO_ANSWER,
             "%s: its heapshots are empty, as they are under the Boehm collector; record with "
             "mono --gc=sgen --profile=log:heapshot",
             log->name);
    fail(EXIT_NO_ANSWER,
         "%s: the log has no heapshots with objects; record them with --profile=log:heapshot",
         log->name);
}

const Heapshot *heapshots_choose(const Heapshots *shots, Log *log, uint64_t number) {
    const Heapshot *shot = NULL;
    bool has_objects = false;
    for (size_t i = 0; i < shots->list.count; i++) {
        const Heapshot *candidate = &shots->list.items[i];
        if (number ? candidate->number == number : heapshot_is_usable(candidate)) shot = candidate;
        has_objects |= candidate->objects != 0;
    }
    if (!has_objects || (!shot && !number)) fail_without_usable_shot(shots, log);
    if (!shot)
        fail(EXIT_NO_ANSWER, "%s: has no heapshot %" PRIu64 "; it holds %zu", log->name, number,
             shots->list.count);
    if (!shot->objects)
        fail(EXIT_NO_ANSWER, "%s: heapshot %" PRIu64 " has no objects", log->name, number);
    if (shot->state != HEAPSHOT_WHOLE)
        warn_user("%s: heapshot %" PRIu64 " is %s, so objects and roots may be missing", log->name,
                  number, heapshot_state_name(shot));
    return shot;
}

int heapshots_close(Heapshots *shots, Log *log) {
    const char *name = log->name;
    int status = log_close(log);
    for (size_t i = 0; i < shots->list.count && status == EXIT_DONE; i++) {
        if (shots->list.items[i].state == HEAPSHOT_WHOLE) continue;
        warn_user("%s: part of heapshot %zu is missing, at offset %" PRIu64, name, i + 1,
                  shots->list.items[i].last_offset);
        status = EXIT_INCOMPLETE;
    }
    heapshots_free(shots);
    return status;
}
