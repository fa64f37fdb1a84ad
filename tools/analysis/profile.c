#include "analysis/profile.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/code_map.h"
#include "analysis/idle_samples.h"
#include "analysis/questions.h"
#include "model/options.h"

enum { MOST_FRAMES = 32 }; /* in a sample, unless the maxframes option is lower */

static const uint32_t event_kinds[PROFILE_KIND_COUNT] = {[PROFILE_ALLOCATIONS] = MLPD_ALLOC,
                                                         [PROFILE_SAMPLES] = MLPD_SAMPLE,
                                                         [PROFILE_CALLS] = MLPD_METHOD_ENTER};

typedef struct Reader {
    Log *log;
    const ProfileRequest *request;
    Profile *profile;
    ThreadTable threads;
    CodeMap code;
    Tally costs; /* as in the profile, but by whole stacks */
} Reader;

static bool is_in_range(const Reader *reader, uint64_t time) {
    uint64_t elapsed = log_elapsed(reader->log, time);
    return elapsed >= reader->request->range.from && elapsed <= reader->request->range.to;
}

/* The first pass: for the names, and for what the log has. */
static void survey(Reader *reader) {
    uint64_t wanted = 0, seen = 0;
    for (unsigned kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        if (reader->request->kinds & PROFILE_BIT(kind)) wanted |= MLPD_KIND_BIT(event_kinds[kind]);
    if (wanted & MLPD_KIND_BIT(MLPD_SAMPLE)) wanted |= THREAD_KINDS | CODE_MAP_KINDS;
    log_begin_pass(reader->log, wanted, FILE_ORDER);
    for (mlpd_event event; log_next(reader->log, &event);) {
        seen |= MLPD_KIND_BIT(event.kind);
        thread_table_add(&reader->threads, &event);
        code_map_add(&reader->code, &event);
    }
    thread_table_finish(&reader->threads);
    code_map_finish(&reader->code);
    for (unsigned kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        if (seen & MLPD_KIND_BIT(event_kinds[kind]))
            reader->profile->kinds_in_log |= PROFILE_BIT(kind);
}

/* -- Allocations -- */

static void read_allocations(Reader *reader) {
    Stacks *stacks = &reader->profile->stacks;
    log_begin_pass(reader->log, STACK_KINDS | MLPD_KIND_BIT(MLPD_ALLOC), FILE_ORDER);
    for (mlpd_event event; log_next(reader->log, &event);) {
        stacks_follow(stacks, &event);
        if (event.kind != MLPD_ALLOC || !is_in_range(reader, event.time)) continue;
        StackId stack = stack_of_event(stacks, &event);
        if (stack && !event.as.alloc.frame_count) reader->profile->has_rebuilt_stacks = true;
        tally_add(&reader->costs, stack,
                  label_of_type(stacks->labels, event.as.alloc.type, event.time),
                  (Sums){1, event.as.alloc.size, stack_may_be_cut(stacks, &event)});
    }
}

/* -- Samples -- */

/* Without managed frames, as always before format 6, the instruction address gives one frame. */
static StackId stack_of_sample(Reader *reader, const mlpd_event *event) {
    Stacks *stacks = &reader->profile->stacks;
    const mlpd_sample *sample = &event->as.sample;
    if (sample->frame_count) return stack_of_event(stacks, event);
    const char *name = sample->ip_count ? code_map_name(&reader->code, sample->ips[0], event->time)
                                        : NATIVE_CODE_TEXT;
    return stack_push(stacks, EMPTY_STACK, label_of_text(stacks->labels, name));
}

static void read_samples(Reader *reader) {
    uint64_t maxframes = recording_option_number(&reader->log->header, "maxframes", MOST_FRAMES);
    IdleSamples idle = {
        .names = &reader->log->names, .threads = &reader->threads, .code = &reader->code};
    log_begin_pass(reader->log, MLPD_KIND_BIT(MLPD_SAMPLE), FILE_ORDER);
    for (mlpd_event event; log_next(reader->log, &event);) idle_samples_learn(&idle, &event);

    log_begin_pass(reader->log, MLPD_KIND_BIT(MLPD_SAMPLE), FILE_ORDER);
    for (mlpd_event event; log_next(reader->log, &event);) {
        const Thread *thread = sampled_thread(&reader->threads, &event);
        if (thread) reader->profile->has_sampled_threads = true;
        if (!is_in_range(reader, event.time)) continue;
        bool is_idle = (thread && thread->is_profiler) || is_idle_sample(&idle, &event);
        if (is_idle && !reader->request->keeps_idle) {
            reader->profile->idle_samples++;
            continue;
        }
        uint32_t frames = event.as.sample.frame_count;
        reader->profile->deep_samples += frames >= MOST_FRAMES || frames >= maxframes;
        tally_add(&reader->costs, stack_of_sample(reader, &event), NO_LABEL, (Sums){1, 1, 0});
    }
    idle_samples_free(&idle);
}

/* -- Calls -- */

static uint64_t elapsed_within_range(const Reader *reader, uint64_t time) {
    TimeRange range = reader->request->range;
    uint64_t elapsed = log_elapsed(reader->log, time);
    return elapsed < range.from ? range.from : elapsed > range.to ? range.to : elapsed;
}

/* A call counts if any of it is in the range, for the time that is. */
static void add_ended_calls(Reader *reader, Tally *whole_calls) {
    const Stacks *stacks = &reader->profile->stacks;
    for (size_t i = 0; i < stacks->ended.count; i++) {
        const Call *call = &stacks->ended.items[i];
        uint64_t duration =
            elapsed_within_range(reader, call->end) - elapsed_within_range(reader, call->begin);
        if (!duration && !is_in_range(reader, call->begin) && !is_in_range(reader, call->end))
            continue;
        tally_add(whole_calls, call->stack, NO_LABEL, (Sums){1, duration, call->is_at_calldepth});
        reader->profile->unfinished_calls += call->is_unfinished;
    }
}

static void subtract_callees(Reader *reader, const Tally *whole_calls) {
    const Stacks *stacks = &reader->profile->stacks;
    uint64_t *in_callees = allocate(stacks->frames.count, sizeof *in_callees);
    for (size_t i = 0; i < whole_calls->rows.count; i++) {
        const TallyRow *row = &whole_calls->rows.items[i];
        uint64_t *sum = &in_callees[stack_top(stacks, row->key).caller];
        *sum = add_capped(*sum, row->sums.amount);
    }
    for (size_t i = 0; i < whole_calls->rows.count; i++) {
        TallyRow row = whole_calls->rows.items[i];
        row.sums.amount -= in_callees[row.key];
        tally_add(&reader->costs, row.key, NO_LABEL, row.sums);
    }
    free(in_callees);
}

static void read_calls(Reader *reader) {
    Stacks *stacks = &reader->profile->stacks;
    Tally whole_calls = {0};
    log_begin_pass(reader->log, STACK_KINDS, FILE_ORDER);
    for (mlpd_event event; log_next(reader->log, &event);) {
        stacks_follow(stacks, &event);
        add_ended_calls(reader, &whole_calls);
    }
    stacks_end_calls(stacks, reader->log->span.end);
    add_ended_calls(reader, &whole_calls);
    subtract_callees(reader, &whole_calls);
    tally_free(&whole_calls);
    reader->profile->has_rebuilt_stacks = true;
}

/* -- From whole stacks to those that are charged -- */

bool profile_matches(const ProfileRequest *request, const char *method_name) {
    for (size_t i = 0; i < request->matches.count; i++)
        if (strstr(method_name, request->matches.items[i])) return true;
    return !request->matches.count;
}

/* For each stack, itself without the innermost frames that cannot be charged. Caller frees. */
static StackId *trim_stacks(const Profile *profile, const ProfileRequest *request) {
    const Stacks *stacks = &profile->stacks;
    bool skips_wrappers = profile->kind == PROFILE_ALLOCATIONS;
    bool *can_charge = allocate(stacks->labels->texts.count + 1, sizeof *can_charge);
    for (Label label = 1; label <= stacks->labels->texts.count; label++) {
        const char *name = label_text(stacks->labels, label);
        can_charge[label] = profile_matches(request, name) && !(skips_wrappers && is_wrapper(name));
    }
    StackId *trimmed = allocate(stacks->frames.count, sizeof *trimmed);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        Frame top = stack_top(stacks, stack);
        trimmed[stack] = can_charge[top.method] ? stack : trimmed[top.caller];
    }
    free(can_charge);
    return trimmed;
}

static void charge_costs(Reader *reader) {
    Profile *profile = reader->profile;
    StackId *trimmed = trim_stacks(profile, reader->request);
    for (size_t i = 0; i < reader->costs.rows.count; i++) {
        TallyRow row = reader->costs.rows.items[i];
        StackId stack = trimmed[row.key];
        if (!stack && reader->request->matches.count) {
            sums_add(&profile->unmatched, row.sums);
            continue;
        }
        /* A method takes over the time of its callees, but their calls were not calls of it. */
        if (profile->kind == PROFILE_CALLS && stack != row.key)
            row.sums = (Sums){.amount = row.sums.amount};
        tally_add(&profile->costs, stack, row.subkey, row.sums);
    }
    free(trimmed);
    tally_rank(&profile->costs);
}

static QuestionId question_of(unsigned kinds) {
    if (kinds == PROFILE_BIT(PROFILE_ALLOCATIONS)) return QUESTION_ALLOCATIONS;
    return kinds == PROFILE_BIT(PROFILE_CALLS) ? QUESTION_CALLS : QUESTION_CPU;
}

void profile_read(Profile *profile, Log *log, const LogRequest *source,
                  const ProfileRequest *request) {
    Reader reader = {.log = log, .request = request, .profile = profile};
    *profile = (Profile){0};
    log_open(log, source, LOG_NAMES | LOG_MANY_PASSES);
    survey(&reader);
    stacks_init(&profile->stacks, log_recording(log));
    unsigned kinds = request->kinds & profile->kinds_in_log;
    if (kinds & PROFILE_BIT(PROFILE_ALLOCATIONS)) {
        profile->kind = PROFILE_ALLOCATIONS;
        read_allocations(&reader);
    } else if (kinds & PROFILE_BIT(PROFILE_SAMPLES)) {
        profile->kind = PROFILE_SAMPLES;
        read_samples(&reader);
    } else if (kinds) {
        profile->kind = PROFILE_CALLS;
        read_calls(&reader);
    } else {
        fail_unanswerable(log, question_of(request->kinds));
    }
    charge_costs(&reader);
    tally_free(&reader.costs);
    code_map_free(&reader.code);
    thread_table_free(&reader.threads);
}

void profile_free(Profile *profile) {
    stacks_free(&profile->stacks);
    tally_free(&profile->costs);
}
