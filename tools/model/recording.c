#include "model/recording.h"

#include "base/writers.h"

#include <stdlib.h>

#include "model/options.h"

void recording_begin(Recording *recording, const char *name, const mlpd_header *header) {
    *recording = (Recording){.name = name,
                             .header = *header,
                             .heapshots.format = header->format,
                             .labels = allocate(1, sizeof(Labels))};
    mlpd_names_init(&recording->names, NULL);
    recording->labels->names = &recording->names;
    recording->labels->assemblies = &recording->assemblies;
}

static void learn_name(Recording *recording, const mlpd_event *event) {
    if (mlpd_names_add(&recording->names, event) != MLPD_OK) run_out_of_memory();
    labels_add(recording->labels, event);
}

void recording_learn(Recording *recording, const mlpd_event *event) {
    if (thread_table_needs(&recording->threads, event))
        thread_table_add(&recording->threads, event);
    if (is_among(event, MLPD_NAME_KINDS & ~THREAD_KINDS)) learn_name(recording, event);
    if (is_among(event, ASSEMBLY_KINDS)) assemblies_add(&recording->assemblies, event);
    if (is_among(event, HEAPSHOT_KINDS)) heapshots_add(&recording->heapshots, event);
    if (is_among(event, ENDING_KINDS))
        ending_add(&recording->ending, event, &recording->threads, recording->damage.count);
}

/* Calls tell nothing but their thread and their number. */
void recording_add_batch(Recording *recording, const Batch *batch) {
    if (batch->kinds & ~CALL_KINDS) {
        for (const mlpd_event *event = batch->begin; event < batch->end;) {
            const mlpd_event *first = event++;
            recording_add(recording, first);
            if (first->kind != MLPD_HEAP_OBJECT) continue;
            event = heapshots_add_objects(&recording->heapshots, event, batch->end);
            recording->events_of_kind[MLPD_HEAP_OBJECT] += (uint64_t)(event - first - 1);
        }
        return;
    }
    recording_learn(recording, batch->begin);
    recording->events_of_kind[MLPD_METHOD_ENTER] += batch->enters;
    recording->events_of_kind[MLPD_METHOD_LEAVE] +=
        (size_t)(batch->end - batch->begin) - batch->enters;
}

void recording_add_damage(Recording *recording, uint64_t offset) {
    ARRAY_PUSH(recording->damage, offset);
    recording->heapshots.faults = recording->damage.count;
}

/* The shot that heapshot-on-shutdown asks for comes when Main has returned and other threads are
   gone, which is just before the runtime's last collection. */
static void mark_shots_at_exit(Recording *recording) {
    uint64_t exit_begin = recording->ending.exit_begin;
    bool expects_one_more =
        exit_begin != NEVER && recording_has_option(&recording->header, "heapshot-on-shutdown");
    for (size_t i = recording->heapshots.list.count; i--;) {
        Heapshot *shot = &recording->heapshots.list.items[i];
        shot->is_at_exit = shot->begin >= exit_begin || expects_one_more;
        expects_one_more &= shot->begin >= exit_begin;
    }
}

void recording_finish(Recording *recording) {
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (recording->events_of_kind[kind]) recording->kinds |= MLPD_KIND_BIT(kind);
    thread_table_finish(&recording->threads);
    assemblies_finish(&recording->assemblies);
    labels_finish(recording->labels);
    heapshots_finish(&recording->heapshots, recording->is_cut);
    ending_finish(&recording->ending, &recording->header, &recording->threads,
                  &recording->heapshots, recording->damage.count);
    mark_shots_at_exit(recording);
    recording->is_complete = true;
}

void recording_free(Recording *recording) {
    release(recording->damage.items);
    thread_table_free(&recording->threads);
    assemblies_free(&recording->assemblies);
    heapshots_free(&recording->heapshots);
    mlpd_names_free(&recording->names);
    labels_free(recording->labels);
    release(recording->labels);
}

Formatted recording_moment(const Recording *recording, uint64_t time) {
    return format_moment(recording_elapsed(recording, time));
}

bool may_lack_its_end(const Recording *recording) {
    return recording->ending.can_see_shutdown && !recording->ending.saw_shutdown &&
           !is_from_webassembly(&recording->header);
}

bool lacks_backtraces(const Recording *recording) {
    enum { AT_START_UP = 250 }; /* the runtime makes fewer than this before any managed code runs */
    return !(recording->kinds & KIND(METHOD_ENTER)) && recording->bare_allocations > AT_START_UP &&
           recording->bare_allocations > recording->events_of_kind[MLPD_ALLOC] / 3 * 2;
}

size_t damage_before(const Recording *recording, const mlpd_event *event) {
    return count_keys_up_to(recording->damage.items, recording->damage.count, sizeof(uint64_t), 0,
                            event->offset);
}
