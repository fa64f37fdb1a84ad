#include "input/log.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "input/screening.h"
#include "system/file.h"
#include "system/messages.h"

enum { DAMAGE_WARNINGS = 5, LOOK_AHEAD_BYTES = 8 << 20, LOOK_AHEAD_MS = 300 };

/* Large, so that no real name is cut. Only as much of it is touched as a read and an event take. */
enum { WINDOW_SIZE = 2 << 20 };

#define NAME_KINDS (MLPD_NAME_KINDS | MLPD_KIND_BIT(MLPD_THREAD_START))

static Labels labels;

static bool is_first_pass(const Log *log) {
    return log->passes == 1;
}

static bool needs_start_early(const Log *log) {
    return (log->flags & LOG_PRINTS_AS_IT_READS) && !(log->flags & LOG_MANY_PASSES);
}

/* Whether the input stopped because of the user or a new file, and not because the log ends. */
static bool was_left_early(const Log *log) {
    return log->source.change || system_was_interrupted();
}

static _Noreturn void fail_on_error(const Log *log, const mlpd_error *error) {
    uint64_t offset = log->part_offset + error->offset;
    if (error->status == MLPD_NO_MEMORY) fail(EXIT_NO_ANSWER, "out of memory");
    if (error->status == MLPD_IO_ERROR)
        fail(EXIT_NO_ANSWER, "%s: cannot read: %s", log->name, strerror(errno));
    if (error->status == MLPD_EMPTY && log->source.unpacking_failed)
        fail(EXIT_NO_ANSWER, "%s: the gzip stream is cut or damaged before the log's first byte",
             log->name);
    if (error->status == MLPD_EMPTY || error->status == MLPD_NOT_A_LOG)
        fail(EXIT_NO_ANSWER, "%s: %s", log->name, error->message);
    fail(EXIT_NO_ANSWER, "%s: %s, at offset %" PRIu64, log->name, error->message, offset);
}

/* -- Sources of bytes for the decoder -- */

static ptrdiff_t read_first_pass(void *user, void *bytes, size_t capacity) {
    Log *log = user;
    const Source *source = &log->source;
    ptrdiff_t count = splitter_read(&log->splitter, bytes, capacity);
    if (log->shows_progress)
        progress_show("reading", source->position,
                      source->facts.is_regular ? source->facts.size : 0);
    return count;
}

static ptrdiff_t read_later_pass(void *user, void *bytes, size_t capacity) {
    Log *log = user;
    uint64_t left = log->part_size - log->part_position;
    if (capacity > SOURCE_READ_SIZE) capacity = SOURCE_READ_SIZE;
    ptrdiff_t count =
        system_read_at(log->source.file, bytes, left < capacity ? (size_t)left : capacity,
                       log->source.first + log->part_offset + log->part_position);
    if (count == 0 && left)
        fail(EXIT_NO_ANSWER, "%s: was truncated while it was being read", log->name);
    if (count > 0) log->part_position += (uint64_t)count;
    if (log->shows_progress) progress_show("analysing", log->part_position, log->part_size);
    return count;
}

static const uint8_t *map_recording(Log *log) {
    uint64_t begin = log->source.first + log->part_offset, end = begin + log->part_size;
    if (!log->mapping) {
        errno = EFBIG;
        log->mapping_size = (size_t)end;
        if (log->mapping_size == end)
            system_read_at(log->source.file, (void *)(log->mapping = allocate(end, 1)), end, 0);
        if (!log->mapping) fail(EXIT_NO_ANSWER, "%s: cannot map: %s", log->name, strerror(errno));
    }
    return log->mapping + begin;
}

/* -- Faults -- */

static void note_fault(Log *log, mlpd_status status) {
    const mlpd_error *error = mlpd_last_error(&log->decoder);
    if (status == MLPD_TRUNCATED && was_left_early(log)) return;
    log->faults++;
    if (!is_first_pass(log)) return;
    if (status == MLPD_TRUNCATED)
        log->is_cut = true;
    else if (++log->damaged_places > DAMAGE_WARNINGS)
        return;
    warn_user("%s: %s, at offset %" PRIu64, log->name, error->message,
              log->part_offset + error->offset);
}

/* -- The first pass -- */

/* Opens the decoder on the splitter's current part, and reads as far as a header. */
static mlpd_status open_part(Log *log, const mlpd_options *options) {
    log->part_offset = log->splitter.part_offset;
    mlpd_close(&log->decoder);
    mlpd_status status = mlpd_open_stream(&log->decoder, read_first_pass, log, options);
    while (mlpd_can_continue(status) && !mlpd_get_header(&log->decoder))
        status = mlpd_read_header(&log->decoder);
    return status;
}

static mlpd_string copy_header_string(mlpd_string string) {
    string.data = copy_string(string.data);
    return string;
}

static void free_header(mlpd_header *header) {
    free((void *)header->options.data);
    free((void *)header->cpu.data);
    free((void *)header->os.data);
}

static void reopen_input(Log *log);

/* Only the first part can be noise, since every other starts with a header. */
static void find_recording(Log *log, const mlpd_options *options) {
    mlpd_status status = open_part(log, options);
    while (!mlpd_get_header(&log->decoder) && log->source.change && !log->splitter.header_follows) {
        reopen_input(log);
        status = open_part(log, options);
    }
    bool is_noise = !mlpd_get_header(&log->decoder) && status != MLPD_NEWER_FORMAT;
    if (is_noise && (status == MLPD_NO_MEMORY || !splitter_next_part(&log->splitter)))
        fail_on_error(log, mlpd_last_error(&log->decoder));
    for (log->recording_count = 1; log->recording_count < log->request.recording;
         log->recording_count++)
        if (!splitter_next_part(&log->splitter))
            fail(EXIT_NO_ANSWER, "%s: has no recording %" PRIu64 "; it holds %" PRIu64, log->name,
                 log->request.recording, log->recording_count);
    if (log->part_offset != log->splitter.part_offset) status = open_part(log, options);
    if (!mlpd_get_header(&log->decoder)) fail_on_error(log, mlpd_last_error(&log->decoder));
    log->recording = log->recording_count;
    log->header = *mlpd_get_header(&log->decoder);
    log->header.offset += log->part_offset;
    log->header.options = copy_header_string(log->header.options);
    log->header.cpu = copy_header_string(log->header.cpu);
    log->header.os = copy_header_string(log->header.os);
    if (log->header.offset && log->recording_count == 1 && (is_noise || !log->part_offset))
        warn_user("%s: skipped %" PRIu64 " bytes before the log's header", log->name,
                  log->header.offset);
    if (status != MLPD_OK) note_fault(log, status);
}

static void end_first_pass(Log *log) {
    mlpd_span span = mlpd_time_span(&log->decoder);
    if (!log->start_is_fixed) log->span.begin = span.begin;
    log->span.end = span.end > log->span.begin ? span.end : log->span.begin;
    if (log->faults) log->bytes_lost += mlpd_bytes_lost(&log->decoder);
    log->part_size = log->splitter.offset - log->part_offset;
    log->size = log->splitter.offset - log->header.offset;
    bool is_last = !log->splitter.header_follows;
    while (!log->request.follow && splitter_next_part(&log->splitter)) log->recording_count++;
    if (log->source.unpacking_failed && is_last && !was_left_early(log)) {
        warn_user("%s: the gzip stream is cut or damaged; it inflated to %" PRIu64 " bytes",
                  log->name, log->splitter.offset);
        log->is_cut = true;
    }
    if (log->recording_count > 1 && !log->request.recording)
        warn_user("%s: holds %" PRIu64
                  " recordings; this is the first, and --recording N picks another",
                  log->name, log->recording_count);
}

/* -- Passes -- */

static void start_pass(Log *log, uint64_t kinds, LogOrder order) {
    mlpd_options options = MLPD_OPTIONS_INIT;
    log->passes++;
    log->kinds = kinds;
    log->faults = log->part_position = 0;
    log->in_pass = true;
    options.skip_noise = 1;
    options.window_size = WINDOW_SIZE;
    options.kinds = kinds | MLPD_KIND_BIT(MLPD_AOT_ID); /* to the decoder, none would mean all */
    if (is_first_pass(log)) {
        if (log->flags & LOG_NAMES) options.kinds |= NAME_KINDS;
        find_recording(log, &options);
    } else {
        mlpd_close(&log->decoder);
        if (order == TIME_ORDER)
            mlpd_open_memory(&log->decoder, map_recording(log), (size_t)log->part_size, &options);
        else
            mlpd_open_stream(&log->decoder, read_later_pass, log, &options);
    }
    if (order == TIME_ORDER) mlpd_order_by_time(&log->decoder, 0);
}

void log_survey(Log *log) {
    mlpd_event unused;
    start_pass(log, 0, FILE_ORDER);
    while (log_next(log, &unused)) continue;
}

void log_begin_pass(Log *log, uint64_t kinds, LogOrder order) {
    if (order == TIME_ORDER && (log->flags & LOG_MANY_PASSES) && log->passes == 0) log_survey(log);
    start_pass(log, kinds, order);
}

static void handle_status(Log *log, mlpd_status status) {
    if (status == MLPD_AGAIN) {
        flush_standard_output();
        return;
    }
    if (status == MLPD_DAMAGED || status == MLPD_LIMIT || status == MLPD_TRUNCATED)
        note_fault(log, status);
    else if (status != MLPD_END && status != MLPD_NEW_RECORDING)
        fail_on_error(log, mlpd_last_error(&log->decoder));
    if (mlpd_can_continue(status)) return;
    log->in_pass = false;
    if (is_first_pass(log)) end_first_pass(log);
    progress_clear();
}

/* Threads reuse ids. One that starts unnamed is named "", so that it does not inherit a name. */
static void learn_name(Log *log, const mlpd_event *event) {
    mlpd_event definition = *event;
    if (event->kind == MLPD_THREAD_START) definition.kind = MLPD_THREAD_NAME;
    if (mlpd_names_add(&log->names, &definition) != MLPD_OK) fail(EXIT_NO_ANSWER, "out of memory");
    if (!is_among(event, THREAD_KINDS)) labels_add(log_recording(log)->labels, event);
}

bool log_next(Log *log, mlpd_event *event) {
    while (log->in_pass) {
        mlpd_status status = mlpd_next_event(&log->decoder, event);
        if (status != MLPD_OK) {
            handle_status(log, status);
            continue;
        }
        if ((NAME_KINDS >> event->kind & 1) && is_first_pass(log) && (log->flags & LOG_NAMES))
            learn_name(log, event);
        if (!log->start_is_fixed && needs_start_early(log)) {
            log->span.begin = mlpd_time_span(&log->decoder).begin;
            log->start_is_fixed = true;
        }
        event->offset += log->part_offset;
        if (log->kinds >> event->kind & 1) return true;
    }
    return false;
}

/* -- Opening and closing -- */

/* A log's earliest buffer is not its first, so look some way in before any time is printed. */
static void look_ahead_for_start(Log *log) {
    const Backlog *peeked = &log->source.peeked;
    mlpd_options options = {.kinds = MLPD_KIND_BIT(MLPD_AOT_ID), .skip_noise = 1};
    uint64_t deadline_ms = UINT64_MAX;
    while (peeked->bytes.count < LOOK_AHEAD_BYTES && system_clock_ms() < deadline_ms) {
        if (source_peek(&log->source) == MLPD_READ_END) break;
        if (deadline_ms == UINT64_MAX && peeked->bytes.count)
            deadline_ms = system_clock_ms() + LOOK_AHEAD_MS;
    }
    mlpd_decoder decoder;
    mlpd_event unused;
    mlpd_status status =
        mlpd_open_memory(&decoder, peeked->bytes.items, peeked->bytes.count, &options);
    while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING) {
        log->span.begin = mlpd_time_span(&decoder).begin;
        status = mlpd_next_event(&decoder, &unused);
    }
    if (status != MLPD_NEW_RECORDING) log->span.begin = mlpd_time_span(&decoder).begin;
    log->start_is_fixed = log->span.begin != 0;
    mlpd_close(&decoder);
}

static void open_input(Log *log) {
    source_open(&log->source, log->request.path, log->request.follow);
    screen_source(&log->source, &(mlpd_options){.skip_noise = 1});
    if (log->flags & LOG_MANY_PASSES) source_make_plain_file(&log->source);
    if (needs_start_early(log) && log->request.recording <= 1) look_ahead_for_start(log);
    splitter_open(&log->splitter, &log->source);
    log->name = log->source.name;
}

static void close_input(Log *log) {
    splitter_close(&log->splitter);
    source_close(&log->source);
}

static void reopen_input(Log *log) {
    warn_user("%s: the file was %s; starting again", log->name, log->source.change);
    close_input(log);
    log->request.recording = 0;
    open_input(log);
}

static void release_recording(Log *log) {
    mlpd_close(&log->decoder);
    mlpd_names_free(&log->names);
    free_header(&log->header);
}

void log_open(Log *log, const LogRequest *request, unsigned flags) {
    *log = (Log){.request = *request, .flags = flags};
    /* On a terminal, progress would land in the middle of what is being printed. */
    log->shows_progress =
        !request->follow && !((flags & LOG_PRINTS_AS_IT_READS) && system_is_terminal(stdout));
    mlpd_names_init(&log->names, NULL);
    mlpd_open_memory(&log->decoder, NULL, 0, NULL); /* so that there is always one to close */
    open_input(log);
}

bool log_starts_again(Log *log) {
    bool has_next_recording = log->splitter.header_follows;
    if (!log->request.follow || system_was_interrupted() ||
        !(has_next_recording || log->source.change))
        return false;
    release_recording(log);
    log->header = (mlpd_header){0};
    log->passes = 0;
    log->start_is_fixed = false;
    log->request.recording = 0;
    if (has_next_recording) {
        splitter_next_part(&log->splitter);
        warn_user("%s: a new recording begins, at offset %" PRIu64, log->name,
                  log->splitter.offset);
    } else {
        reopen_input(log);
    }
    return true;
}

const Recording *log_recording(const Log *log) {
    static Assemblies assemblies;
    static Recording recording;
    labels.names = &log->names;
    labels.assemblies = &assemblies;
    recording = (Recording){.header = log->header, .labels = &labels};
    return &recording;
}

uint64_t log_elapsed(const Log *log, uint64_t time) {
    return time > log->span.begin ? time - log->span.begin : 0;
}

int log_close(Log *log) {
    bool is_whole = !log->is_cut && !log->damaged_places;
    if (log->damaged_places)
        warn_user("%s: damaged in %" PRIu64 " place%s%s; %" PRIu64 " bytes were lost", log->name,
                  log->damaged_places, log->damaged_places == 1 ? "" : "s",
                  log->is_cut ? ", and cut short" : "", log->bytes_lost);
    else if (log->is_cut)
        warn_user("%s: cut short; %" PRIu64 " bytes and all that followed them were lost",
                  log->name, log->bytes_lost);
    release_recording(log);
    free((void *)log->mapping);
    close_input(log);
    return is_whole ? EXIT_DONE : EXIT_INCOMPLETE;
}
