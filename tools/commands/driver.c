#include "commands/driver.h"

#include <stdlib.h>

#include "base/writers.h"
#include "system/messages.h"

/* The kinds that any of the analyses takes one at a time. */
static uint64_t single_kinds(Analysis *const *analyses, size_t count) {
    uint64_t kinds = 0;
    for (size_t i = 0; i < count; i++) kinds |= analyses[i]->add ? analyses[i]->kinds : 0;
    return kinds;
}

static inline void hand_out_event(Analysis *const *analyses, size_t count,
                                  const mlpd_event *event) {
    for (size_t i = 0; i < count; i++)
        if (is_among(event, analyses[i]->kinds) && analyses[i]->add)
            analyses[i]->add(analyses[i], event);
}

static void hand_out_batch(Analysis *const *analyses, size_t count, const Batch *batch) {
    for (size_t i = 0; i < count; i++)
        if (analyses[i]->add_batch && (analyses[i]->kinds & batch->kinds))
            analyses[i]->add_batch(analyses[i], batch);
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

Analysis also_survey(uint64_t kinds) {
    return (Analysis){.kinds = kinds};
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
    while (driver->recording.damage.count < driver->input.damage.count) {
        uint64_t offset = driver->input.damage.items[driver->recording.damage.count];
        recording_add_damage(&driver->recording, offset);
        buffer_index_add_damage(&driver->index, offset);
    }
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
    note_damage(driver);
    driver->has_begun = true;
}

/* An analysis that takes single events sees the Recording as of each. */
static void survey_batch(Recording *recording, Analysis *const *analyses, size_t count,
                         const Batch *batch) {
    if (batch->kinds & single_kinds(analyses, count)) {
        for (const mlpd_event *event = batch->begin; event < batch->end; event++) {
            recording_add(recording, event);
            hand_out_event(analyses, count, event);
        }
    } else {
        recording_add_batch(recording, batch);
    }
    hand_out_batch(analyses, count, batch);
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

    BufferIndex *index = &driver->index;
    index->keeps_only_the_last = !keeps_index(driver);
    for (Batch batch; input_next(input, &batch);) {
        note_damage(driver);
        if (fixes_start && !index->buffers.count)
            recording->span.begin = start_in_sight(input, peeked);
        buffer_index_add(index, input, &batch);
        survey_batch(recording, analyses, count, &batch);
    }
    note_damage(driver);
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
    before.damage_after = (uint32_t)(driver->input.damage.count - before.damage_after);
    for (Batch batch;;) {
        bool has_events = replay_next(&replay, &batch);
        if (!has_events || batch.begin->offset >= before.position + before.size) {
            while (before.damage_after--)
                recording_add_damage(recording, before.position + before.size);
            if (!has_events) break;
            before = *replay.lane->chosen.buffer;
        }
        recording_add_batch(recording, &batch);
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
    for (Batch batch; (count > 1 || analyses[0]->kinds) && replay_next(replay, &batch);) {
        if (batch.kinds & single_kinds(analyses, count))
            for (const mlpd_event *event = batch.begin; event < batch.end; event++)
                hand_out_event(analyses, count, event);
        hand_out_batch(analyses, count, &batch);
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

uint64_t driver_logged_time(const Driver *driver, const mlpd_event *event) {
    const Clock *clock = driver->replay ? &driver->replay->lane->clock : &driver->input.clock;
    return event->time - clock->correction;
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
