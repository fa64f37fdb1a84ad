/* All that is known of a recording as a whole. The driver fills it in its survey, and analyses and
   reports only read it. When a log is streamed, it holds what has been read so far. */
#ifndef MODEL_RECORDING_H
#define MODEL_RECORDING_H

#include "model/ending.h"
#include "model/labels.h"

/* What a survey has to include for threads, shots and the ending. None of these kinds carries a
   method, so the decoder can skip the rest at full speed. */
#define RECORDING_KINDS                                                                            \
    (THREAD_KINDS | (ENDING_KINDS & ~THREAD_KINDS) | KIND(HEAP_BEGIN) | KIND(HEAP_END))

typedef struct Recording {
    /* From the input. */
    const char *name;       /* for messages */
    mlpd_header header;     /* its offset, like those of events, counts from the input's start */
    uint64_t number, count; /* which recording of the input this is, from 1, and of how many */
    uint64_t size;          /* in bytes, unpacked */
    mlpd_span span;         /* times are shown from its begin */
    ARRAY(uint64_t) damage; /* the offset of each damaged place, rising */
    uint64_t bytes_lost;
    bool is_cut;

    /* From the events. A streamed log knows only of the kinds that were asked for. */
    uint64_t events_of_kind[MLPD_KIND_LIMIT];
    uint64_t kinds; /* once complete: a bit for each that occurs */
    ThreadTable threads;
    Heapshots heapshots;
    Ending ending;
    uint64_t bare_allocations; /* those with an empty backtrace */
    mlpd_names names;
    Assemblies assemblies;
    Labels *labels;                 /* all analyses share them, and can add to them */
    struct FieldNames *field_names; /* of metadata/; NULL unless a command has set them up */

    bool is_complete; /* its survey has ended */
} Recording;

/* It must stay at this address. The header's strings and the name stay the caller's. */
void recording_begin(Recording *recording, const char *name, const mlpd_header *header);

/* Private: all but the counting. */
void recording_learn(Recording *recording, const mlpd_event *event);

/* These take what the survey finds, in thread order. The most frequent events tell little more than
   their thread. */
static inline void recording_add(Recording *recording, const mlpd_event *event) {
    const uint64_t frequent = CALL_KINDS | KIND(ALLOC);
    recording->events_of_kind[event->kind]++;
    if (!is_among(event, frequent) || event->thread != recording->threads.last_seen ||
        !event->thread)
        recording_learn(recording, event);
    if (event->kind != MLPD_ALLOC) return;
    recording->bare_allocations += !event->as.alloc.frame_count;
    thread_table_count(&recording->threads, event);
}

void recording_add_batch(Recording *recording, const Batch *batch);
void recording_add_damage(Recording *recording, uint64_t offset);

/* Set is_cut first. */
void recording_finish(Recording *recording);
void recording_free(Recording *recording);

/* Nanoseconds since the start of the log; 0 for a time before it. */
static inline uint64_t recording_elapsed(const Recording *recording, uint64_t time) {
    return time > recording->span.begin ? time - recording->span.begin : 0;
}

static inline uint64_t recording_length(const Recording *recording) {
    return recording_elapsed(recording, recording->span.end);
}

/* A time as text, such as "3.612 s". */
Formatted recording_moment(const Recording *recording, uint64_t time);

/* The name of the thread that had this id at this time, or else the id. The text lasts until the
   end of the caller's block. */
#define THREAD_LABEL(recording, id, time)                                                          \
    thread_label_at(&(recording)->threads, id, time, &(Formatted){0})

/* Whether it shows no shutdown where it would have, as after a crash or a kill. */
bool may_lack_its_end(const Recording *recording);

/* Whether most allocations have no site, as under the interpreter, whose frames Mono cannot walk.
 */
bool lacks_backtraces(const Recording *recording);

/* How many damaged places lie ahead of this event in the log. If two events of a thread differ in
   this, events between them may be lost. */
size_t damage_before(const Recording *recording, const mlpd_event *event);

#endif
