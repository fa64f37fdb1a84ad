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
    uint64_t offset = input->part_offset + error->offset;
    if (error->status == MLPD_NO_MEMORY) fail(EXIT_NO_ANSWER, "out of memory");
    if (error->status == MLPD_IO_ERROR)
        fail(EXIT_NO_ANSWER, "%s: cannot read: %s", input->name, strerror(errno));
    if (unpacking->complaint && (error->status == MLPD_EMPTY || error->status == MLPD_TRUNCATED))
        fail(EXIT_NO_ANSWER, "%s: %s failed: %s", input->name, unpacking->unpacker->program,
             unpacking->complaint);
    if (error->status == MLPD_EMPTY || error->status == MLPD_NOT_A_LOG)
        fail(EXIT_NO_ANSWER, "%s: %s", input->name, error->message);
    fail(EXIT_NO_ANSWER, "%s: %s, at offset %" PRIu64, input->name, error->message, offset);
}

static void note_fault(Input *input, mlpd_status status) {
    const mlpd_error *error = mlpd_last_error(&input->decoder);
    uint64_t offset = input->part_offset + error->offset;
    if (status == MLPD_TRUNCATED) {
        if (was_left_early(input)) return;
        input->is_cut = true;
    } else {
        input->damage_offset = offset;
        if (++input->damaged_places > DAMAGE_WARNINGS) return;
    }
    warn_user("%s: %s, at offset %" PRIu64, input->name, error->message, offset);
}

/* Whether the latest damage is only padding after the last whole buffer. */
static bool meets_padding(Input *input) {
    Splitter *splitter = &input->splitter;
    const mlpd_error *error = mlpd_last_error(&input->decoder);
    uint64_t offset = input->part_offset + error->offset;
    if (strcmp(error->message, "a buffer header is missing") != 0) return false;
    mlpd_status status;
    while ((status = splitter_ends_in_padding(splitter, offset)) == MLPD_AGAIN)
        flush_standard_output();
    if (status == MLPD_OK) input->padding = splitter->offset - offset;
    return status == MLPD_OK;
}

/* -- Finding the recording -- */

static ptrdiff_t read_part(void *user, void *bytes, size_t capacity) {
    Input *input = user;
    const Source *source = &input->source;
    ptrdiff_t count = splitter_read(&input->splitter, bytes, capacity);
    progress_show("reading", source->position, source->facts.is_regular ? source->facts.size : 0);
    return count;
}

/* Opens the decoder on the splitter's current part, and reads as far as a header. */
static mlpd_status open_part(Input *input, const mlpd_options *options) {
    input->part_offset = input->splitter.part_offset;
    mlpd_close(&input->decoder);
    mlpd_status status = mlpd_open_stream(&input->decoder, read_part, input, options);
    while (mlpd_can_continue(status) && !mlpd_get_header(&input->decoder))
        status = mlpd_read_header(&input->decoder);
    return status;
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
    splitter_open(&input->splitter, &input->source);
    input->name = input->source.name;
}

static void close_source(Input *input) {
    splitter_close(&input->splitter);
    source_close(&input->source);
}

static void reopen_source(Input *input) {
    warn_user("%s: the file was %s; starting again", input->name, input->source.change);
    close_source(input);
    input->request.recording = 0;
    open_source(input);
}

/* Only the first part can be noise, since every other starts with a header. */
static void find_recording(Input *input, const mlpd_options *options) {
    mlpd_status status = open_part(input, options);
    while (!mlpd_get_header(&input->decoder) && input->source.change &&
           !input->splitter.header_follows) {
        reopen_source(input);
        status = open_part(input, options);
    }
    bool is_noise = !mlpd_get_header(&input->decoder) && status != MLPD_NEWER_FORMAT;
    if (is_noise && (status == MLPD_NO_MEMORY || !splitter_next_part(&input->splitter)))
        fail_on_error(input, mlpd_last_error(&input->decoder));
    for (input->recording_count = 1; input->recording_count < input->request.recording;
         input->recording_count++)
        if (!splitter_next_part(&input->splitter))
            fail(EXIT_NO_ANSWER, "%s: has no recording %" PRIu64 "; it holds %" PRIu64, input->name,
                 input->request.recording, input->recording_count);
    if (input->part_offset != input->splitter.part_offset) status = open_part(input, options);
    if (!mlpd_get_header(&input->decoder)) fail_on_error(input, mlpd_last_error(&input->decoder));
    input->recording = input->recording_count;
    input->header = copy_header(&input->decoder);
    input->header.offset += input->part_offset;
    if (input->header.offset && input->recording_count == 1 && (is_noise || !input->part_offset))
        warn_user("%s: skipped %" PRIu64 " bytes before the log's %s", input->name,
                  input->header.offset, input->header.assumed ? "first whole buffer" : "header");
    if (status != MLPD_OK) note_fault(input, status);
}

void input_begin(Input *input, uint64_t kinds, Order order) {
    mlpd_options options = decoder_options(input, kinds);
    find_recording(input, &options);
    input->clock_has_started = false;
    input->padding = 0;
    if (order == TIME_ORDER) mlpd_order_by_time(&input->decoder, 0);
}

/* -- Events -- */

static void tell_of_unpacking(Input *input) {
    const Unpacking *unpacking = &input->source.unpacking;
    if (unpacking->complaint) {
        warn_user("%s: %s stopped after %" PRIu64 " bytes: %s", input->name,
                  unpacking->unpacker->program, input->splitter.offset, unpacking->complaint);
        input->is_cut = true;
    }
    if (unpacking->stream_after_padding &&
        (unpacking->complaint ? unpacking->warning != NULL : input->damaged_places > 0))
        warn_user("%s: another %s stream seems to follow padding, at offset %" PRIu64
                  "; split the file there, and read each part",
                  input->name, unpacking->unpacker->program, unpacking->stream_after_padding);
}

static void end_recording(Input *input) {
    input->span = mlpd_time_span(&input->decoder);
    if (input->is_cut || input->damaged_places)
        input->bytes_lost += mlpd_bytes_lost(&input->decoder) - input->padding;
    input->size = input->splitter.offset - input->header.offset - input->padding;
    bool is_last = !input->splitter.header_follows;
    while (!input->request.follow && splitter_next_part(&input->splitter)) input->recording_count++;
    if (is_last && !was_left_early(input)) tell_of_unpacking(input);
    if (input->recording_count > 1 && !input->request.recording)
        warn_user("%s: holds %" PRIu64
                  " recordings; this is the first, and --recording N picks another",
                  input->name, input->recording_count);
    progress_clear();
}

InputStep input_take_status(Input *input, mlpd_status status, mlpd_event *event) {
    for (; status == MLPD_AGAIN || status == MLPD_NEW_RECORDING ||
           (status == MLPD_DAMAGED && meets_padding(input));
         status = mlpd_next_event(&input->decoder, event))
        flush_standard_output();
    if (status == MLPD_OK) {
        if (!input->clock_has_started)
            clock_start(&input->clock,
                        input->header.start_time ? input->header.start_time : event->time,
                        strcmp(input->header.os.data, "windows") == 0);
        input->clock_has_started = true;
        return INPUT_EVENT;
    }
    if (mlpd_can_continue(status) || status == MLPD_TRUNCATED)
        note_fault(input, status);
    else if (status != MLPD_END)
        fail_on_error(input, mlpd_last_error(&input->decoder));
    if (mlpd_can_continue(status)) return INPUT_DAMAGE;
    end_recording(input);
    return INPUT_END;
}

void input_fetch(Input *input, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ptrdiff_t count = system_read_at(input->source.file, (char *)bytes + done, size - done,
                                         input->source.first + offset + done);
        if (count < 0) fail(EXIT_NO_ANSWER, "%s: cannot read: %s", input->name, strerror(errno));
        if (count == 0) fail_on_change(&input->source);
        done += (size_t)count;
    }
    progress_show("analysing", offset - input->header.offset, input->size);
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
    if (input->request.recording > 1 || input->splitter.offset) return 0;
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

static void release_recording(Input *input) {
    mlpd_close(&input->decoder);
    free_header(&input->header);
    input->header = (mlpd_header){0};
}

bool input_starts_again(Input *input) {
    bool has_next_recording = input->splitter.header_follows;
    if (!input->request.follow || system_was_interrupted() ||
        !(has_next_recording || input->source.change))
        return false;
    release_recording(input);
    input->request.recording = 0;
    if (has_next_recording) {
        splitter_next_part(&input->splitter);
        warn_user("%s: a new recording begins, at offset %" PRIu64, input->name,
                  input->splitter.offset);
    } else {
        reopen_source(input);
    }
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
    release_recording(input);
    close_source(input);
    return is_whole ? EXIT_DONE : EXIT_INCOMPLETE;
}
