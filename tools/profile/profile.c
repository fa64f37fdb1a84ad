#include "profile/profile.h"

#include "model/options.h"

enum { RECENT_ROW_BITS = 13 };

static bool takes(const Profile *profile, const mlpd_event *event) {
    return profile->takes_all || filter_has_event(profile->filter, profile->recording, event);
}

static uint32_t key_of_type(Profile *profile, const mlpd_event *event) {
    uint64_t type = event->as.alloc.type;
    if (profile->recording->is_complete)
        return label_of_type(profile->stacks.labels, type, event->time);
    (void)KEYED_ITEM(profile->types, type, type);
    return (uint32_t)profile->types.at;
}

static void name_types(Profile *profile) {
    for (size_t i = 0; i < profile->costs.rows.count && profile->types.count; i++) {
        TallyRow *row = &profile->costs.rows.items[i];
        row->subkey =
            lasting_label_of_type(profile->stacks.labels, profile->types.items[row->subkey]);
        profile->needs_survey_first |= row->subkey == NO_LABEL;
    }
}

static RecentRow *recent_row(const Profile *profile, uint64_t key, uint64_t type) {
    return &profile->recent_rows[cache_slot(key + type, 0, RECENT_ROW_BITS)];
}

static bool adds_to_recent_row(Profile *profile, uint64_t key, uint64_t type, Sums sums) {
    const RecentRow *recent = recent_row(profile, key, type);
    if (recent->key != key || recent->type != type || !recent->row) return false;
    sums_add(&profile->costs.rows.items[recent->row - 1].sums, sums);
    return true;
}

/* A row is remembered by the hash of the backtrace, which saves finding the stack; or, where that
   hash does not settle the stack, by the stack's number. */
static void add_allocation(Profile *profile, const mlpd_event *event) {
    Stacks *stacks = &profile->stacks;
    const uint64_t type = event->as.alloc.type;
    uint64_t key = key_of_allocation(stacks, event);
    Sums sums = {1, event->as.alloc.size, 0};
    if (!takes(profile, event) || (key && adds_to_recent_row(profile, key, type, sums))) return;
    StackId stack = stack_with_key(stacks, key);
    if (!stack) {
        key = stack = stack_of_event(stacks, event);
        profile->has_rebuilt_stacks |= stack && !event->as.alloc.frame_count;
        sums.at_calldepth = stack_may_be_cut(stacks, event);
        if (adds_to_recent_row(profile, key, type, sums)) return;
    }
    tally_add(&profile->costs, stack, key_of_type(profile, event), sums);
    if (!profile->recording->is_complete || lasting_label_of_type(stacks->labels, type))
        *recent_row(profile, key, type) =
            (RecentRow){key, type, (uint32_t)profile->costs.rows.at + 1};
}

static void add_allocations(void *self, const Batch *batch) {
    Profile *profile = self;
    for (const mlpd_event *event = batch->begin; event < batch->end;)
        if (event->kind == MLPD_ALLOC)
            add_allocation(profile, event++);
        else
            event = stacks_follow_many(&profile->stacks, event, batch->end);
}

static void add_sample(void *self, const mlpd_event *event) {
    Profile *profile = self;
    if (!takes(profile, event)) return;
    if (!profile->keeps_idle && is_idle_sample(profile->samples, event)) {
        const Thread *thread = sampled_thread(&profile->recording->threads, event);
        Label name =
            thread ? label_of_lasting_text(profile->stacks.labels, thread_label(thread)) : NO_LABEL;
        tally_add(&profile->waits, stack_of_wait(profile->samples, &profile->stacks, event), name,
                  (Sums){1, 1, 0});
        return;
    }
    profile->deep_samples += event->as.sample.frame_count >= profile->most_frames;
    tally_add(&profile->costs, stack_of_sample(profile->samples, &profile->stacks, event), NO_LABEL,
              (Sums){1, 1, 0});
}

/* -- Calls -- */

/* A call counts if any of it is in the range, for the time that is. */
static bool crop_call(const Profile *profile, Call *call) {
    const Filter *filter = profile->filter;
    uint64_t begin = recording_elapsed(profile->recording, call->begin);
    uint64_t end = recording_elapsed(profile->recording, call->end);
    bool is_on_thread = filter_has_thread(filter, profile->recording, call->thread, call->begin);
    call->begin = GREATER(begin, filter->range.from);
    call->end = LESSER(end, filter->range.to);
    return is_on_thread && call->begin <= call->end;
}

static void add_ended_calls(Profile *profile) {
    Stacks *stacks = &profile->stacks;
    while (profile->whole_calls.count < stacks->frames.count)
        ARRAY_PUSH(profile->whole_calls, (Sums){0});
    Sums *sums = profile->whole_calls.items;
    uint64_t unfinished = 0;
    bool takes_all = profile->takes_all;
    for (size_t i = 0, count = stacks->ended.count; i < count; i++) {
        Call *call = &stacks->ended.items[i];
        if (!takes_all && !crop_call(profile, call)) continue;
        sums_add(&sums[call->stack], (Sums){1, call->end - call->begin, call->is_at_calldepth});
        unfinished += call->is_unfinished;
    }
    profile->unfinished_calls += unfinished;
}

static void time_calls(void *self, const Batch *batch) {
    Profile *profile = self;
    for (const mlpd_event *event = batch->begin; event < batch->end;) {
        event = stacks_follow_many(&profile->stacks, event, batch->end);
        add_ended_calls(profile);
    }
}

/* A method takes over the time of the callees that are trimmed off, but not their count. */
static void finish_calls(Profile *profile, const StackId *trimmed) {
    Stacks *stacks = &profile->stacks;
    stacks_end_calls(stacks, profile->recording->span.end);
    add_ended_calls(profile);
    Sums *sums = profile->whole_calls.items;
    for (size_t stack = 1; stack < stacks->sums.count; stack++)
        sums_add(&sums[stack], stacks->sums.items[stack]);
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        uint64_t *of_caller = &sums[stack_top(stacks, stack).caller].amount;
        *of_caller -= LESSER(*of_caller, sums[stack].amount);
    }
    for (StackId stack = 1; stack < stacks->frames.count; stack++) {
        bool is_trimmed = trimmed[stack] && trimmed[stack] != stack;
        if (sums[stack].count)
            tally_add(&profile->costs, stack, NO_LABEL,
                      is_trimmed ? (Sums){.amount = sums[stack].amount} : sums[stack]);
    }
    profile->has_rebuilt_stacks = true;
}

/* -- The analysis -- */

static bool finish(void *self) {
    Profile *profile = self;
    profile->needs_survey_first = profile->stacks.labels->were_guessed_wrong;
    name_types(profile);
    StackId *trimmed = trim_to_matches(&profile->stacks, profile->filter,
                                       profile->kind == PROFILE_ALLOCATIONS ? IS_WRAPPER : 0);
    if (profile->kind == PROFILE_CALLS) finish_calls(profile, trimmed);
    charge_matches(&profile->costs, trimmed, profile->filter, &profile->unmatched);
    release(trimmed);
    return false;
}

void profile_init(Profile *profile, const Recording *recording, const Filter *filter,
                  ProfileKind kind, StackDepth depth) {
    static const Analysis analyses[PROFILE_KIND_COUNT] = {
        [PROFILE_ALLOCATIONS] = {.kinds = KIND(ALLOC) | STACK_KINDS,
                                 .add_batch = add_allocations,
                                 .finish = finish},
        [PROFILE_SAMPLES] = {.kinds = KIND(SAMPLE), .add = add_sample, .finish = finish},
        [PROFILE_CALLS] = {.kinds = STACK_KINDS, .add_batch = time_calls, .finish = finish}};
    *profile = (Profile){.analysis = analyses[kind],
                         .recording = recording,
                         .filter = filter,
                         .kind = kind,
                         .recent_rows = allocate(1 << RECENT_ROW_BITS, sizeof(RecentRow)),
                         .most_frames = recording_frame_limit(&recording->header),
                         .takes_all = !filter_has_range(filter) && !filter->threads.count};
    stacks_init(&profile->stacks, recording, kind == PROFILE_ALLOCATIONS ? depth : WHOLE_STACKS);
    if (kind == PROFILE_CALLS && profile->takes_all) stacks_sum_calls(&profile->stacks);
}

void profile_free(Profile *profile) {
    stacks_free(&profile->stacks);
    tally_free(&profile->costs);
    tally_free(&profile->waits);
    KEYED_FREE(profile->types);
    release(profile->recent_rows);
    release(profile->whole_calls.items);
}

ProfileKind cpu_profile_kind(const Recording *recording) {
    return recording->kinds & KIND(SAMPLE) ? PROFILE_SAMPLES : PROFILE_CALLS;
}
