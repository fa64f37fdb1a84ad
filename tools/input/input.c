#include "input/input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/writers.h"
#include "input/screening.h"
#include "system/file.h"
#include "system/messages.h"

enum { DAMAGE_WARNINGS = 5, LOOK_AHEAD_BYTES = 8 << 20, LOOK_AHEAD_MS = 300 };

/* Large, so that no real name is cut. Only as much of it is touched as a read and an event take. */
enum { WINDOW_SIZE = 2 << 20 };

/* To the decoder, no kinds would mean all. This one is in a log once at most. */
#define HARDLY_ANY_KIND KIND(AOT_ID)

static mlpd_options decoder_options(const Input *input, uint64_t kinds) {
    return (mlpd_options){.kinds = kinds | HARDLY_ANY_KIND,
                          .window_size = WINDOW_SIZE,
                          .skip_noise = 1,
                          .assume_format = (uint32_t)input->request.assumed_format,
                          .assume_pointer_size = (uint32_t)input->request.assumed_pointer_size};
}

/* -- Faults -- */

/* Whether the input stopped because of the user or a new file, and not because the log ends. */
static bool was_left_early(const Input *input) {
    return input->source.change || system_was_interrupted();
}

static _Noreturn void fail_on_error(const Input *input, const mlpd_error *error) {
    const Unpacking *unpacking = &input->source.unpacking;
    if (error->status == MLPD_NO_MEMORY) fail(EXIT_NO_ANSWER, "out of memory");
    if (error->status == MLPD_IO_ERROR)
        fail(EXIT_NO_ANSWER, "%s: cannot read: %s", input->name, strerror(errno));
    if (unpacking->complaint && (error->status == MLPD_EMPTY || error->status == MLPD_TRUNCATED))
        fail(EXIT_NO_ANSWER, "%s: %s failed: %s", input->name, unpacking->unpacker->program,
             unpacking->complaint);
    if (error->status == MLPD_EMPTY || error->status == MLPD_NOT_A_LOG)
        fail(EXIT_NO_ANSWER, "%s: %s", input->name, error->message);
    fail(EXIT_NO_ANSWER, "%s: %s, at offset %" PRIu64, input->name, error->message, error->offset);
}

static void note_fault(Input *input, const mlpd_error *error) {
    if (error->status == MLPD_TRUNCATED || error->fault == MLPD_FAULT_RESET) {
        if (error->status == MLPD_TRUNCATED && was_left_early(input)) return;
        input->is_cut = true;
    } else {
        ARRAY_PUSH(input->damage, error->offset);
        if (++input->damaged_places > DAMAGE_WARNINGS) return;
    }
    warn_user("%s: %s, at offset %" PRIu64, input->name, error->message, error->offset);
}

/* Where a buffer is missing, padding may begin. It is no damage if it lasts to the recording's end.
 */
static void raise_doubt(Input *input, const mlpd_error *error) {
    reader_watch_padding(&input->reader, error->offset);
    if (input->reader.padding_end > error->offset)
        input->doubt = *error;
    else
        note_fault(input, error);
}

/* `end` is that of the recording if it has come, and else UINT64_MAX. */
static void settle_doubt(Input *input, uint64_t end) {
    if (input->doubt.status == MLPD_OK) return;
    if (input->reader.padding_end >= end) {
        input->not_lost += end - input->doubt.offset;
        input->size -= end - input->doubt.offset;
    } else {
        note_fault(input, &input->doubt);
    }
    input->doubt.status = MLPD_OK;
}

/* -- Finding the recording -- */

/* Opens the decoder at an offset of the input, and reads as far as a header. */
static mlpd_status open_decoder(Input *input, const mlpd_options *options, uint64_t begin) {
    reader_open(&input->reader, &input->source, begin);
    mlpd_close(&input->decoder);
    mlpd_status status = mlpd_open_stream(&input->decoder, reader_read, &input->reader, options);
    while (mlpd_can_continue(status) && !mlpd_get_header(&input->decoder))
        status = mlpd_read_header(&input->decoder);
    return status;
}

/* Decodes the rest of a recording for nothing. Returns whether another follows. */
static bool skip_recording(Input *input) {
    mlpd_status status;
    size_t count;
    do status = mlpd_next_events(&input->decoder, input->events, LONGEST_BATCH, &count);
    while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING);
    if (status == MLPD_NO_MEMORY) run_out_of_memory();
    return status == MLPD_NEW_RECORDING;
}

static mlpd_string copy_header_string(mlpd_string string) {
    string.data = copy_string(string.data);
    return string;
}

/* Without a header, WebAssembly is known by its one thread, whose id is 1. */
static mlpd_header copy_header(const mlpd_decoder *decoder) {
    mlpd_header header = *mlpd_get_header(decoder);
    if (header.assumed && mlpd_current_buffer(decoder).thread == 1)
        header.cpu = header.os = (mlpd_string){.data = "wasm", .length = 4};
    header.options = copy_header_string(header.options);
    header.cpu = copy_header_string(header.cpu);
    header.os = copy_header_string(header.os);
    return header;
}

static void free_header(mlpd_header *header) {
    release((void *)header->options.data);
    release((void *)header->cpu.data);
    release((void *)header->os.data);
}

static void open_source(Input *input) {
    mlpd_options options = decoder_options(input, 0);
    source_open(&input->source, input->request.path, input->request.follow);
    screen_source(&input->source, &options);
    reader_open(&input->reader, &input->source, 0);
    input->name = input->source.name;
}

static void reopen_source(Input *input) {
    warn_user("%s: the file was %s; starting again", input->name, input->source.change);
    source_close(&input->source);
    input->request.recording = 0;
    open_source(input);
}

/* A decoder stops for good at noise that starts as gzip does, and at a format that is too new. */
static mlpd_status find_first_header(Input *input, const mlpd_options *options) {
    input->recording_count = 1;
    for (uint64_t begin = 0;;) {
        mlpd_status status = open_decoder(input, options, begin);
        const mlpd_error *error = mlpd_last_error(&input->decoder);
        if (mlpd_get_header(&input->decoder)) return status;
        bool is_unwanted =
            status == MLPD_NEWER_FORMAT && input->recording_count < input->request.recording;
        begin = input->source.change ? 0 : error->offset + 1;
        if (input->source.change)
            reopen_source(input);
        else if (!(status == MLPD_GZIP || is_unwanted) || !source_go_back(&input->source, begin))
            fail_on_error(input, error);
        input->recording_count += is_unwanted;
    }
}

static mlpd_status find_recording(Input *input, const mlpd_options *options) {
    mlpd_status status = find_first_header(input, options);
    const mlpd_header *header = mlpd_get_header(&input->decoder);
    if (header->offset && input->recording_count == 1 && input->request.recording <= 1)
        warn_user("%s: skipped %" PRIu64 " bytes before the log's %s", input->name, header->offset,
                  header->assumed ? "first whole buffer" : "header");
    for (; input->recording_count < input->request.recording; input->recording_count++) {
        if (!skip_recording(input))
            fail(EXIT_NO_ANSWER, "%s: has no recording %" PRIu64 "; it holds %" PRIu64, input->name,
                 input->request.recording, input->recording_count);
        status = MLPD_OK;
    }
    return status;
}

void input_begin(Input *input, uint64_t kinds, Order order) {
    mlpd_options options = decoder_options(input, kinds);
    mlpd_status status = MLPD_OK;
    if (!input->has_next_recording) {
        status = find_recording(input, &options);
        if (order == TIME_ORDER) mlpd_order_by_time(&input->decoder, 0);
    }
    input->recording = input->recording_count;
    input->header = copy_header(&input->decoder);
    input->not_lost = status == MLPD_OK ? mlpd_bytes_lost(&input->decoder) : 0;
    input->damage.count = 0;
    input->clock_has_started = input->has_next_recording = false;
    if (status != MLPD_OK) note_fault(input, mlpd_last_error(&input->decoder));
}

/* -- Events -- */

static void tell_of_unpacking(Input *input) {
    const Unpacking *unpacking = &input->source.unpacking;
    if (unpacking->complaint) {
        warn_user("%s: %s stopped after %" PRIu64 " bytes: %s", input->name,
                  unpacking->unpacker->program, input->reader.offset, unpacking->complaint);
        input->is_cut = true;
    }
    if (unpacking->stream_after_padding &&
        (unpacking->complaint ? unpacking->warning != NULL : input->damaged_places > 0))
        warn_user("%s: another %s stream seems to follow padding, at offset %" PRIu64
                  "; split the file there, and read each part",
                  input->name, unpacking->unpacker->program, unpacking->stream_after_padding);
}

static void count_recordings(Input *input) {
    do input->recording_count++;
    while (skip_recording(input));
    if (!input->request.recording)
        warn_user("%s: holds %" PRIu64
                  " recordings; this is the first, and --recording N picks another",
                  input->name, input->recording_count);
}

static void end_recording(Input *input, bool is_last) {
    uint64_t end = is_last ? input->reader.offset : mlpd_get_header(&input->decoder)->offset;
    input->span = mlpd_time_span(&input->decoder);
    input->size = end - input->header.offset;
    settle_doubt(input, end);
    if (input->is_cut || input->damaged_places)
        input->bytes_lost += mlpd_bytes_lost(&input->decoder) - input->not_lost;
    input->has_next_recording = !is_last;
    if (is_last && !was_left_early(input)) tell_of_unpacking(input);
    if (!is_last && !input->request.follow) count_recordings(input);
    progress_clear();
}

/* Returns whether the recording goes on after a status other than MLPD_OK. */
static bool take_status(Input *input, mlpd_status status) {
    const mlpd_error *error = mlpd_last_error(&input->decoder);
    if (status == MLPD_AGAIN) {
        flush_standard_output();
        return true;
    }
    bool is_fault = status != MLPD_END && status != MLPD_NEW_RECORDING;
    if (is_fault && status != MLPD_TRUNCATED && !mlpd_can_continue(status))
        fail_on_error(input, error);
    if (is_fault) settle_doubt(input, UINT64_MAX);
    if (is_fault) (error->fault == MLPD_FAULT_NO_BUFFER ? raise_doubt : note_fault)(input, error);
    if (is_fault && status != MLPD_TRUNCATED) return true;
    end_recording(input, status != MLPD_NEW_RECORDING);
    return false;
}

bool input_next(Input *input, Batch *batch) {
    while (input->next_event == input->events_end) {
        size_t count;
        mlpd_status status =
            mlpd_next_events(&input->decoder, input->events, LONGEST_BATCH, &count);
        input->next_event = input->events;
        input->events_end = input->events + count;
        if (status != MLPD_OK && !take_status(input, status)) return false;
    }
    settle_doubt(input, UINT64_MAX);
    bool is_first = !input->clock_has_started;
    if (is_first)
        clock_start(&input->clock,
                    input->header.start_time ? input->header.start_time : input->events[0].time,
                    strcmp(input->header.os.data, "windows") == 0);
    input->clock_has_started = true;
    *batch = take_batch(&input->clock, input->next_event, input->events_end);
    if (is_first || (batch->kinds & ~(CALL_KINDS | KIND(ALLOC)))) input->whole = input->decoder;
    input->next_event += batch->end - batch->begin;
    return true;
}

void input_open_buffer(Input *input, mlpd_decoder *decoder, mlpd_buffer buffer, uint8_t *bytes,
                       const mlpd_options *options) {
    buffer.header_offset = input->header.offset;
    source_fetch(&input->source, buffer.offset, bytes, (size_t)buffer.size);
    mlpd_status status = mlpd_open_buffer(decoder, &input->whole, &buffer, bytes, options);
    if (status == MLPD_NO_MEMORY) run_out_of_memory();
    progress_show("analysing", buffer.offset - input->header.offset, input->size);
}

/* -- Looking ahead -- */

/* Opens a decoder on the first `size` bytes, or on as many as come within a short while. */
static mlpd_status peek(Input *input, mlpd_decoder *decoder, size_t size) {
    const Backlog *peeked = &input->source.peeked;
    mlpd_options options = decoder_options(input, 0);
    uint64_t deadline_ms = UINT64_MAX;
    while (peeked->bytes.count < size && system_clock_ms() < deadline_ms) {
        if (source_peek(&input->source) == MLPD_READ_END) break;
        if (deadline_ms == UINT64_MAX && peeked->bytes.count)
            deadline_ms = system_clock_ms() + LOOK_AHEAD_MS;
    }
    return mlpd_open_memory(decoder, peeked->bytes.items, peeked->bytes.count, &options);
}

uint64_t input_peek_start(Input *input) {
    mlpd_decoder decoder;
    mlpd_event unused;
    uint64_t start = 0;
    if (input->request.recording > 1 || input->reader.offset) return 0;
    for (mlpd_status status = peek(input, &decoder, LOOK_AHEAD_BYTES); status != MLPD_NEW_RECORDING;
         status = mlpd_next_event(&decoder, &unused)) {
        start = mlpd_time_span(&decoder).begin;
        if (!mlpd_can_continue(status)) break;
    }
    mlpd_close(&decoder);
    return start;
}

bool input_peek_header(Input *input, bool (*test)(const mlpd_header *header)) {
    mlpd_decoder decoder;
    if (input->request.recording > 1) return true;
    peek(input, &decoder, SOURCE_READ_SIZE);
    const mlpd_header *header = mlpd_get_header(&decoder);
    bool passes = header && test(header);
    mlpd_close(&decoder);
    return passes;
}

/* -- Opening and closing -- */

void input_open(Input *input, const LogRequest *request) {
    *input = (Input){.request = *request};
    if (request->follow) progress_disable();
    mlpd_open_memory(&input->decoder, NULL, 0, NULL); /* so that there is always one to close */
    open_source(input);
}

void input_keep(Input *input) {
    source_make_plain_file(&input->source);
}

bool input_starts_again(Input *input) {
    if (!input->request.follow || system_was_interrupted() ||
        !(input->has_next_recording || input->source.change))
        return false;
    free_header(&input->header);
    input->header = (mlpd_header){0};
    input->request.recording = 0;
    input->recording_count = 1;
    if (input->has_next_recording)
        warn_user("%s: a new recording begins, at offset %" PRIu64, input->name,
                  mlpd_get_header(&input->decoder)->offset);
    else
        reopen_source(input);
    return true;
}

int input_close(Input *input) {
    bool is_whole = !input->is_cut && !input->damaged_places;
    if (input->damaged_places)
        warn_user("%s: damaged in %" PRIu64 " place%s%s; %" PRIu64 " bytes were lost", input->name,
                  input->damaged_places, input->damaged_places == 1 ? "" : "s",
                  input->is_cut ? ", and cut short" : "", input->bytes_lost);
    else if (input->is_cut)
        warn_user("%s: cut short; %" PRIu64 " bytes and all that followed them were lost",
                  input->name, input->bytes_lost);
    mlpd_close(&input->decoder);
    source_close(&input->source);
    return is_whole ? EXIT_DONE : EXIT_INCOMPLETE;
}
