/* One recording of a log, read from its first byte to its last. All commands get their events
   here, and so treat stdin, packing, noise, damage and several recordings alike. Whatever leaves
   no answer exits with a message. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "base/kinds.h"
#include "base/text.h"
#include "input/clock.h"
#include "input/splitter.h"

/* What the user asked for. */
typedef struct LogRequest {
    const char *path;
    uint64_t recording;                            /* from 1, or 0 if not given */
    uint64_t assumed_format, assumed_pointer_size; /* for a log without a header; 0 if not given */
    bool follow;
    Texts code, assembly_folders;
    bool reads_no_assemblies;
} LogRequest;

typedef struct Input {
    LogRequest request;
    const char *name; /* for messages */

    /* From input_begin on. */
    mlpd_header header; /* its offset, like those of events, counts from the start of the input */
    uint64_t recording; /* its number, from 1 */
    uint64_t damaged_places, damage_offset; /* so far, and of the latest */
    Clock clock;

    /* Once the events have ended. */
    mlpd_span span;           /* as the log has it, so of no use if clock_was_corrected */
    uint64_t size;            /* of the recording, unpacked */
    uint64_t recording_count; /* in the input */
    uint64_t bytes_lost;
    bool is_cut;

    /* For input/ alone. */
    Source source;
    Splitter splitter;
    mlpd_decoder decoder; /* stays open until the input is closed or starts again */
    uint64_t padding;     /* the bytes of it that end the recording */
    uint64_t part_offset; /* what the decoder's offsets count from */
    bool clock_has_started;
} Input;

/* The input must stay at this address until it is closed. */
void input_open(Input *input, const LogRequest *request);

/* Before input_begin: what the next few MiB show. A log's earliest buffer is not its first, so this
   is how to know its start before any time is printed. Returns 0 if there is no buffer yet. */
uint64_t input_peek_start(Input *input);

/* Before input_begin: whether the header in sight passes a test; true for a later recording. */
bool input_peek_header(Input *input, bool (*test)(const mlpd_header *header));

/* Before input_begin: copies a pipe or a packed file to a scratch file, for input_fetch. */
void input_keep(Input *input);

/* Reads as far as the recording's header. In TIME_ORDER, that holds only between sync points, and
   damage is reported ahead of the events around it. */
void input_begin(Input *input, uint64_t kinds, Order order);

typedef enum InputStep { INPUT_EVENT, INPUT_DAMAGE, INPUT_END } InputStep;

InputStep input_take_status(Input *input, mlpd_status status, mlpd_event *event);

/* Takes what the decoder gave. An event gets its time on the steady clock. While this waits for
 * input, it flushes stdout. */
static inline InputStep input_accept(Input *input, mlpd_status status, mlpd_event *event) {
    if (status != MLPD_OK || !input->clock_has_started) {
        InputStep step = input_take_status(input, status, event);
        if (step != INPUT_EVENT) return step;
    }
    event->offset += input->part_offset;
    event->time = clock_steady(&input->clock, event->time);
    return INPUT_EVENT;
}

static inline InputStep input_next(Input *input, mlpd_event *event) {
    return input_accept(input, mlpd_next_event(&input->decoder, event), event);
}

/* Reads bytes again, from a plain file or a kept input. */
void input_fetch(Input *input, uint64_t offset, void *bytes, size_t size);

/* After a followed recording: whether the file was truncated or replaced, or a new recording began.
   If so the user has been told, and the input is as just opened. */
bool input_starts_again(Input *input);

/* Says what was lost, and returns EXIT_DONE or EXIT_INCOMPLETE. */
int input_close(Input *input);

#endif
