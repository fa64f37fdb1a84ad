#include "commands/driver.h"

#include <stdlib.h>

#include "base/writers.h"
#include "input/call_runs.h"
#include "system/messages.h"

static inline void hand_out(Analysis *const *analyses, size_t count, const mlpd_event *event) {
    for (size_t i = 0; i < count; i++)
        if (is_among(event, analyses[i]->kinds)) analyses[i]->add(analyses[i], event);
}

static bool all_take_runs(Analysis *const *analyses, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (analyses[i]->order == TIME_ORDER ||
            ((analyses[i]->kinds & CALL_KINDS) && !analyses[i]->add_calls))
            return false;
    return true;
}

static void hand_out_calls(Analysis *const *analyses, size_t count, const CallRun *run) {
    for (size_t i = 0; i < count && run->count; i++)
        if (analyses[i]->kinds & CALL_KINDS) analyses[i]->add_calls(analyses[i], run);
}

static void begin_analyses(Analysis *const *analyses, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (analyses[i]->begin) analyses[i]->begin(analyses[i]);
}

/* -- The survey -- */

static bool keeps_index(const Driver *driver) {
    return driver->mode == DRIVER_SURVEY || driver->mode == DRIVER_SHARE;
}

static bool prints_as_it_reads(const Driver *driver) {
    return driver->mode == DRIVER_LIST ||
           (driver->mode == DRIVER_STREAM && driver->input.request.follow);
}

static void ignore_event(void *self, const mlpd_event *event) {
    (void)self, (void)event;
}

static void ignore_calls(void *self, const CallRun *run) {
    (void)self, (void)run;
}

Analysis also_survey(uint64_t kinds) {
    return (Analysis){.kinds = kinds, .add = ignore_event, .add_calls = ignore_calls};
}

static void begin_recording(Driver *driver) {
    recording_free(&driver->recording);
    recording_begin(&driver->recording, driver->input.name, &driver->input.header);
    driver->recording.number = driver->input.recording;
    driver->recording.assemblies.code = driver->input.request.code;
}

static void finish_recording(Driver *driver, mlpd_span span) {
    Recording *recording = &driver->recording;
    recording->span = (mlpd_span){span.begin, GREATER(span.begin, span.end)};
    recording->count = driver->input.recording_count;
    recording->size = driver->input.size;
    recording->bytes_lost = driver->input.bytes_lost;
    recording->is_cut = driver->input.is_cut;
    recording_finish(recording);
}

static void note_damage(Driver *driver) {
    recording_add_damage(&driver->recording, driver->input.damage_offset);
    buffer_index_add_damage(&driver->index, driver->input.damage_offset);
}

/* What a log's start is taken to be while it streams: the earliest time in sight, on the steady
   clock. `peeked` is 0 if there was nothing to look ahead at. */
static uint64_t start_in_sight(const Input *input, uint64_t peeked) {
    Clock clock = input->clock;
    return clock_steady(&clock, peeked ? peeked : mlpd_time_span(&input->decoder).begin);
}

/* The decoder's span includes events that were not asked for, and holds unless the clock jumped. */
static mlpd_span steady_span(const Driver *driver) {
    const Input *input = &driver->input;
    if (input->clock.period) return buffer_index_span(&driver->index);
    return (mlpd_span){input->span.begin + input->clock.correction,
                       input->span.end + input->clock.correction};
}

static void begin_survey(Driver *driver, uint64_t kinds, Order order) {
    input_begin(&driver->input, keeps_index(driver) ? ALL_KINDS : kinds | RECORDING_KINDS,
                keeps_index(driver) ? FILE_ORDER : order);
    begin_recording(driver);
    if (driver->input.damaged_places > driver->earlier_damage) note_damage(driver);
    driver->has_begun = true;
}

/* After a call: surveys those that follow it, and returns the status of the event after them. */
static mlpd_status survey_calls(Driver *driver, Analysis *const *analyses, size_t count,
                                mlpd_event *event) {
    Input *input = &driver->input;
    CallRun run;
    run.thread = event->thread;
    mlpd_status status = take_calls(&input->decoder, &input->clock,
                                    driver->index.end - input->part_offset, &run, event);
    if (!run.count) return status;
    buffer_index_add_calls(&driver->index, &run);
    recording_add_calls(&driver->recording, &run);
    hand_out_calls(analyses, count, &run);
    return status;
}

/* The first pass, which streaming analyses share. */
static void survey(Driver *driver, Analysis *const *analyses, size_t count) {
    Input *input = &driver->input;
    Recording *recording = &driver->recording;
    bool fixes_start = prints_as_it_reads(driver);
    uint64_t kinds = 0, peeked = fixes_start ? input_peek_start(input) : 0;
    for (size_t i = 0; i < count; i++) kinds |= analyses[i]->kinds;
    if (!driver->has_begun) begin_survey(driver, kinds, count ? analyses[0]->order : FILE_ORDER);
    begin_analyses(analyses, count);

    mlpd_event event;
    BufferIndex *index = &driver->index;
    index->keeps_only_the_last = !keeps_index(driver);
    uint64_t starts_run = all_take_runs(analyses, count) ? CALL_KINDS : 0;
    for (InputStep step = input_next(input, &event); step != INPUT_END;) {
        if (step == INPUT_DAMAGE) {
            note_damage(driver);
            step = input_next(input, &event);
            continue;
        }
        if (event.offset >= index->end) {
            if (fixes_start && !index->buffers.count)
                recording->span.begin = start_in_sight(input, peeked);
            buffer_index_begin_buffer(index, input);
        }
        buffer_index_add(index, &event);
        recording_add(recording, &event);
        hand_out(analyses, count, &event);
        step = is_among(&event, starts_run)
                   ? input_accept(input, survey_calls(driver, analyses, count, &event), &event)
                   : input_next(input, &event);
    }
    mlpd_span span = clock_was_corrected(&input->clock) ? steady_span(driver) : input->span;
    if (fixes_start && index->buffers.count) span.begin = recording->span.begin;
    finish_recording(driver, span);
}

/* What the survey took from buffers that were out of order may be wrong, so it is done again. */
static void survey_in_order(Driver *driver) {
    mlpd_span span = driver->recording.span;
    Recording *recording = &driver->recording;
    Replay replay;
    IndexedBuffer before = {0};
    begin_recording(driver);
    replay_begin(&replay, &driver->input, ALL_KINDS, THREAD_ORDER);
    for (size_t i = 0; i < driver->index.buffers.count; i++) {
        replay_choose(&replay, &driver->index.buffers.items[i]);
        before.damage_after += driver->index.buffers.items[i].damage_after;
    }
    before.damage_after = (uint32_t)(driver->input.damaged_places - before.damage_after);
    for (;;) {
        const mlpd_event *event = replay_next(&replay);
        if (!event || event->offset >= before.position + before.size) {
            while (before.damage_after--)
                recording_add_damage(recording, before.position + before.size);
            if (!event) break;
            before = *replay.lane->chosen.buffer;
        }
        recording_add(recording, event);
    }
    replay_end(&replay);
    finish_recording(driver, span);
}

static void finish_index(Driver *driver) {
    if (keeps_index(driver) && buffer_index_finish(&driver->index, &driver->input))
        survey_in_order(driver);
}

/* -- Later passes -- */

static void hand_out_replay(Replay *replay, Analysis *const *analyses, size_t count) {
    uint64_t starts_run = all_take_runs(analyses, count) ? CALL_KINDS : 0;
    CallRun run;
    for (const mlpd_event *event = replay_next(replay);
         event && (count > 1 || analyses[0]->kinds);) {
        hand_out(analyses, count, event);
        if (is_among(event, starts_run)) {
            event = replay_next_after_calls(replay, &run);
            hand_out_calls(analyses, count, &run);
        } else {
            event = replay_next(replay);
        }
    }
}

static void run_pass(Driver *driver, Analysis *const *analyses, size_t count) {
    uint64_t kinds = 0;
    Replay replay;
    for (size_t i = 0; i < count; i++) kinds |= analyses[i]->kinds;
    /* The decoder works out all four if it is asked for one, and is faster if it need drop none. */
    if (kinds & CALL_KINDS) kinds |= CALL_KINDS | KIND(METHOD_UNWIND) | KIND(ALLOC);
    replay_begin(&replay, &driver->input, kinds, analyses[0]->order);
    for (size_t at = 0; at < driver->index.buffers.count; at++) {
        const IndexedBuffer *buffer = &driver->index.buffers.items[at];
        bool is_needed = false;
        for (size_t i = 0; i < count && !is_needed; i++)
            is_needed = buffer_holds(buffer, analyses[i]->kinds, analyses[i]->extent);
        if (is_needed) replay_choose(&replay, buffer);
    }
    driver->replay = &replay;
    hand_out_replay(&replay, analyses, count);
    driver->replay = NULL;
    replay_end(&replay);
}

static bool wants_another_pass(Analysis *analysis) {
    return analysis->finish && analysis->finish(analysis);
}

static void run_passes(Driver *driver, Analysis *const *analyses, size_t count) {
    ARRAY(Analysis *) waiting = {0}, sharing = {0};
    for (size_t i = 0; i < count; i++) ARRAY_PUSH(waiting, analyses[i]);
    while (waiting.count) {
        Order order = waiting.items[0]->order;
        size_t kept = sharing.count = 0;
        for (size_t i = 0; i < waiting.count; i++) {
            if (waiting.items[i]->order == order)
                ARRAY_PUSH(sharing, waiting.items[i]);
            else
                waiting.items[kept++] = waiting.items[i];
        }
        run_pass(driver, sharing.items, sharing.count);
        waiting.count = kept;
        for (size_t i = 0; i < sharing.count; i++)
            if (wants_another_pass(sharing.items[i])) ARRAY_PUSH(waiting, sharing.items[i]);
    }
    release(waiting.items);
    release(sharing.items);
}

void driver_run(Driver *driver, Analysis *const *analyses, size_t count) {
    if (driver->recording.is_complete) {
        begin_analyses(analyses, count);
        run_passes(driver, analyses, count);
        return;
    }
    survey(driver, analyses, count);
    finish_index(driver);
    for (size_t i = 0; i < count; i++)
        if (wants_another_pass(analyses[i]) && keeps_index(driver))
            run_passes(driver, &analyses[i], 1);
}

uint64_t driver_logged_time(const Driver *driver) {
    return driver->replay ? driver->replay->lane->clock.reading : driver->input.clock.reading;
}

/* -- Opening and closing -- */

static bool may_be_out_of_order(const mlpd_header *header) {
    return header->assumed || is_from_webassembly(header);
}

const Recording *driver_open(Driver *driver, const LogRequest *request, DriverMode mode) {
    *driver = (Driver){.mode = mode};
    input_open(&driver->input, request);
    recording_begin(&driver->recording, driver->input.name, &driver->input.header);
    if (request->follow || mode == DRIVER_LIST) return &driver->recording;
    if (mode != DRIVER_SURVEY && input_peek_header(&driver->input, may_be_out_of_order))
        driver->mode = DRIVER_SURVEY;
    if (keeps_index(driver)) input_keep(&driver->input);
    if (driver->mode == DRIVER_SURVEY) driver_run(driver, NULL, 0);
    if (driver->mode == DRIVER_SHARE) begin_survey(driver, ALL_KINDS, FILE_ORDER);
    return &driver->recording;
}

void driver_share_if(Driver *driver, bool (*test)(const mlpd_header *header)) {
    if (driver->mode != DRIVER_STREAM || driver->input.request.follow ||
        !input_peek_header(&driver->input, test))
        return;
    driver->mode = DRIVER_SHARE;
    input_keep(&driver->input);
}

bool driver_starts_again(Driver *driver) {
    if (!input_starts_again(&driver->input)) return false;
    driver->earlier_damage = driver->input.damaged_places;
    driver->has_begun = false;
    release(driver->index.buffers.items);
    driver->index = (BufferIndex){0};
    begin_recording(driver);
    return true;
}

int driver_close(Driver *driver) {
    const char *unknown = unknown_code_name(&driver->recording.assemblies);
    if (unknown)
        warn_user("%s: has no assembly or namespace '%s' for --code; 'mlpd jit' lists assemblies",
                  driver->input.name, unknown);
    recording_free(&driver->recording);
    release(driver->index.buffers.items);
    return input_close(&driver->input);
}
