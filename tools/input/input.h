/* One recording of a log, read from its first byte to its last. All commands get their events
   here, and so treat stdin, packing, noise, damage and several recordings alike. Whatever leaves
   no answer exits with a message. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "base/text.h"
#include "input/batches.h"
#include "input/reader.h"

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
    ARRAY(uint64_t) damage; /* the offset of each damaged place so far */
    Clock clock;

    /* Once the events have ended. */
    mlpd_span span;           /* as the log has it, so of no use if clock_was_corrected */
    uint64_t size;            /* of the recording, unpacked */
    uint64_t recording_count; /* in the input */
    uint64_t bytes_lost;
    bool is_cut;

    /* For input/ alone. */
    Source source;
    Reader reader;
    mlpd_decoder decoder; /* stays open until the input is closed or starts again */
    mlpd_decoder
        whole;         /* a copy that has learned all of the recording, only for mlpd_open_buffer */
    mlpd_error doubt;  /* damage that may yet turn out to be padding; MLPD_OK if there is none */
    uint64_t not_lost; /* of what the decoder counts as lost: padding, and earlier recordings' */
    uint64_t damaged_places; /* in all recordings that were followed */
    bool clock_has_started, has_next_recording;
    mlpd_event events[LONGEST_BATCH], *next_event, *events_end; /* decoded, and not yet given */
} Input;

/* The input must stay at this address until it is closed. */
void input_open(Input *input, const LogRequest *request);

/* Before input_begin: what the next few MiB show. A log's earliest buffer is not its first, so this
   is how to know its start before any time is printed. Returns 0 if there is no buffer yet. */
uint64_t input_peek_start(Input *input);

/* Before input_begin: whether the header in sight passes a test; true for a later recording. */
bool input_peek_header(Input *input, bool (*test)(const mlpd_header *header));

/* Before input_begin: copies a pipe or a packed file to a scratch file, for input_open_buffer. */
void input_keep(Input *input);

/* Reads as far as the recording's header. In TIME_ORDER, that holds only between sync points, and
   damage is reported ahead of the events around it. */
void input_begin(Input *input, uint64_t kinds, Order order);

/* Gives the next events, with steady times, or returns false at the end. Any damage ahead of them
   is in input->damage by then. While this waits for input, it flushes stdout. */
bool input_next(Input *input, Batch *batch);

/* Once the events of a plain file or a kept input have ended: opens a decoder on one buffer, which
   is read into `bytes`. */
void input_open_buffer(Input *input, mlpd_decoder *decoder, mlpd_buffer buffer, uint8_t *bytes,
                       const mlpd_options *options);

/* After a followed recording: whether the file was truncated or replaced, or a new recording began.
   If so the user has been told, and the input is as just opened. */
bool input_starts_again(Input *input);

/* Says what was lost, and returns EXIT_DONE or EXIT_INCOMPLETE. */
int input_close(Input *input);

#endif
