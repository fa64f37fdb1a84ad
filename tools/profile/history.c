#include "profile/history.h"

#include "model/options.h"

enum {
    MOST_STEPS = 100000,
    FEWEST_STEPS = 100,
    FIRST_ROOM = 1 << 20, /* slices, at which they are first joined */
    /* A call has a slice in each step that it lasts, so its steps are shared among the threads. */
    MOST_STEPS_OF_CALLS = 10000,
    STEPS_OF_ALL_THREADS = 2000000
};

/* -- Slices -- */

static int compare_slices(const void *left, const void *right) {
    const Slice *a = left, *b = right;
    return a->origin != b->origin ? COMPARE(a->origin, b->origin) : COMPARE(a->step, b->step);
}

/* Makes one step of each `factor`. The slices are sorted. */
static void join_steps(History *history, uint32_t factor) {
    Slice *slices = history->slices.items;
    size_t kept = 0;
    for (size_t i = 0; i < history->slices.count; i++) {
        slices[i].step /= factor;
        if (kept && compare_slices(&slices[kept - 1], &slices[i]) == 0) {
            slices[kept - 1].amount = add_capped(slices[kept - 1].amount, slices[i].amount);
            slices[kept - 1].count += slices[i].count;
        } else {
            slices[kept++] = slices[i];
        }
    }
    history->slices.count = kept;
    history->step *= factor;
    history->current = (mlpd_span){0};
}

static void join_slices(History *history, size_t most) {
    uint64_t longest_step = (history->span.end - history->span.begin) / FEWEST_STEPS;
    ARRAY_SORT(history->slices, compare_slices);
    join_steps(history, 1);
    while (history->slices.count > most && history->step <= longest_step / 2)
        join_steps(history, 2);
    history->room = GREATER(history->room, 2 * history->slices.count);
}

/* Most events are in the step of the one before, which saves a division. */
static void enter_step_at(History *history, uint64_t time) {
    if (time >= history->current.begin && time < history->current.end) return;
    uint64_t begin = history->span.begin;
    uint64_t step = (LESSER(GREATER(time, begin), history->span.end) - begin) / history->step;
    history->current_step = (uint32_t)step;
    history->current.begin = begin + step * history->step;
    history->current.end = add_capped(history->current.begin, history->step);
}

static void add_cost(History *history, uint32_t origin, uint64_t time, uint64_t amount) {
    enter_step_at(history, time);
    uint32_t step = history->current_step;
    size_t *latest = &history->origins.items[origin].latest;
    if (*latest >= history->slices.count || history->slices.items[*latest].step != step ||
        history->slices.items[*latest].origin != origin) {
        *latest = history->slices.count;
        ARRAY_PUSH(history->slices, (Slice){.origin = origin, .step = step});
    }
    Slice *slice = &history->slices.items[*latest];
    slice->amount = add_capped(slice->amount, amount);
    slice->count++;
    if (history->slices.count == history->room) join_slices(history, FIRST_ROOM / 2);
}

/* -- Origins -- */

static StackId marked_root(Stacks *stacks, const char *text) {
    return stack_push(stacks, EMPTY_STACK, label_of_text(stacks->labels, text));
}

static StackId hang_under_mark(Stacks *stacks, StackId stack) {
    StackId frames[STACK_FRAME_LIMIT], hung = marked_root(stacks, CUT_STACKS_TEXT);
    for (size_t i = stack_list_frames(stacks, stack, frames); i-- > 0;)
        hung = stack_push(stacks, hung, stack_top(stacks, frames[i]).method);
    return hung;
}

static uint32_t find_origin(History *history, StackId stack, Label subject) {
    (void)KEYED_ITEM(history->origins, (uint64_t)stack << 32 | subject,
                     (Origin){stack, subject, 0});
    return (uint32_t)history->origins.at;
}

/* `frame_count` is that of the backtrace, if the stack is from one. */
static uint32_t origin_of(History *history, StackId stack, Label subject, uint32_t frame_count) {
    Stacks *stacks = &history->stacks;
    while (history->placings.count <= stack) ARRAY_PUSH(history->placings, (Placing){0});
    Placing *placing = &history->placings.items[stack];
    if (!placing->origin) {
        if (history->kind == HISTORY_ALLOCATIONS) stack = stack_outside(stacks, stack, 0);
        bool is_cut = stack && frame_count && frame_count >= history->frame_limit;
        placing->stack = is_cut ? hang_under_mark(stacks, stack) : stack;
    }
    if (!placing->origin || history->origins.items[placing->origin - 1].subject != subject)
        placing->origin = find_origin(history, placing->stack, subject) + 1;
    return placing->origin - 1;
}

/* -- Events -- */

static void add_allocation(void *self, const mlpd_event *event) {
    History *history = self;
    if (event->kind != MLPD_ALLOC) {
        stacks_follow(&history->stacks, event);
    } else if (filter_has_time(history->filter, history->recording, event->time)) {
        Label type = label_of_type(history->stacks.labels, event->as.alloc.type, event->time);
        StackId stack = stack_of_event(&history->stacks, event);
        add_cost(history, origin_of(history, stack, type, event->as.alloc.frame_count), event->time,
                 event->as.alloc.size);
    }
}

static void add_sample(void *self, const mlpd_event *event) {
    History *history = self;
    bool waits = history->kind == HISTORY_WAITING;
    uint32_t frame_count = event->as.sample.frame_count;
    if (!filter_has_time(history->filter, history->recording, event->time) ||
        is_idle_sample(history->samples, event) != waits || (waits && !frame_count))
        return;
    StackId stack =
        (waits ? stack_of_wait : stack_of_sample)(history->samples, &history->stacks, event);
    add_cost(history, origin_of(history, stack, NO_LABEL, frame_count), event->time, 1);
}

/* The thread has been in this stack since its event before. */
static void spend_until(History *history, uint64_t thread, StackId stack, uint64_t time) {
    if (!history->since || thread != history->thread)
        history->since = map_insert(&history->thread_times, history->thread = thread);
    uint64_t *since = history->since;
    uint64_t begin = GREATER(*since, history->span.begin), end = LESSER(time, history->span.end);
    *since = GREATER(*since, time);
    while (stack && begin < end) {
        enter_step_at(history, begin);
        uint64_t length = LESSER(end, history->current.end) - begin;
        add_cost(history, origin_of(history, stack, NO_LABEL, 0), begin, length);
        begin += length;
    }
}

static void add_ended_calls(History *history) {
    for (size_t i = 0; i < history->stacks.ended.count; i++) {
        const Call *call = &history->stacks.ended.items[i];
        spend_until(history, call->thread, call->stack, call->end);
        if (call->end >= history->span.begin && call->begin <= history->span.end)
            longest_calls_add(&history->longest, &history->stacks, call);
    }
}

static void add_call(void *self, const mlpd_event *event) {
    History *history = self;
    if (event->kind == MLPD_METHOD_ENTER)
        spend_until(history, event->thread, stack_of_event(&history->stacks, event), event->time);
    stacks_follow(&history->stacks, event);
    add_ended_calls(history);
}

static bool finish(void *self) {
    History *history = self;
    if (history->kind == HISTORY_CALLS) {
        stacks_end_calls(&history->stacks, history->recording->span.end);
        add_ended_calls(history);
        longest_calls_finish(&history->longest);
    }
    join_slices(history, SIZE_MAX);
    return false;
}

void history_init(History *history, const Recording *recording, const Filter *filter,
                  HistoryKind kind, Samples *samples) {
    static const Analysis analyses[HISTORY_KIND_COUNT] = {
        [HISTORY_ALLOCATIONS] = {.kinds = KIND(ALLOC) | STACK_KINDS, .add = add_allocation},
        [HISTORY_RUNNING] = {.kinds = KIND(SAMPLE), .add = add_sample},
        [HISTORY_WAITING] = {.kinds = KIND(SAMPLE), .add = add_sample},
        [HISTORY_CALLS] = {.kinds = STACK_KINDS, .add = add_call}};
    uint64_t of_a_thread = STEPS_OF_ALL_THREADS / (recording->threads.threads.count + 1);
    uint64_t steps = kind != HISTORY_CALLS
                         ? MOST_STEPS
                         : GREATER(LESSER(of_a_thread, MOST_STEPS_OF_CALLS), FEWEST_STEPS);
    *history = (History){.analysis = analyses[kind],
                         .recording = recording,
                         .kind = kind,
                         .span = filter_span(filter, recording),
                         .step = 1,
                         .filter = filter,
                         .samples = samples,
                         .frame_limit = recording_frame_limit(&recording->header),
                         .room = FIRST_ROOM};
    history->analysis.finish = finish;
    while ((history->span.end - history->span.begin) / history->step > steps) history->step *= 10;
    stacks_init(&history->stacks, recording, WHOLE_STACKS);
}

/* -- Reducing -- */

static StackId shorten_stack(Stacks *stacks, StackId stack, StackId mark) {
    Frame top = stack_top(stacks, stack);
    if (!stack || stack == mark) return stack;
    if (top.own && top.own != top.method) mark = stack_push(stacks, mark, top.own);
    return stack_push(stacks, mark, top.method);
}

/* The keys are indexes of origins. */
static Tally rank_origins(const History *history) {
    Tally ranks = {0};
    for (size_t i = 0; i < history->slices.count; i++)
        tally_add(&ranks, history->slices.items[i].origin, 0,
                  (Sums){.amount = history->slices.items[i].amount});
    tally_rank(&ranks, BY_AMOUNT);
    return ranks;
}

/* For each origin, the one that takes its place. Past a limit, not even the short ones stay apart.
 */
static uint32_t *choose_origins(History *history, size_t most_frames) {
    Stacks *stacks = &history->stacks;
    StackId mark = marked_root(stacks, SHORTENED_STACKS_TEXT);
    uint32_t *chosen = allocate(history->origins.count, sizeof *chosen);
    bool *is_kept = allocate(stacks->frames.count, sizeof *is_kept);
    Tally ranks = rank_origins(history);
    Map short_ones = {0};
    for (size_t i = 0, frames = 0; i < ranks.rows.count; i++) {
        uint32_t index = ranks.rows.items[i].key;
        Origin origin = history->origins.items[index];
        for (StackId at = origin.stack; at && !is_kept[at]; at = stack_top(stacks, at).caller) {
            is_kept[at] = true;
            frames++;
        }
        frames += origin.subject != NO_LABEL;
        if (frames <= most_frames) {
            chosen[index] = index;
        } else if (short_ones.count < most_frames / 8) {
            StackId shortened = shorten_stack(stacks, origin.stack, mark);
            chosen[index] = find_origin(history, shortened, origin.subject);
            map_insert(&short_ones, chosen[index]);
        } else {
            chosen[index] = find_origin(history, mark, NO_LABEL);
        }
    }
    map_free(&short_ones);
    tally_free(&ranks);
    release(is_kept);
    return chosen;
}

void history_reduce(History *history, size_t most_frames, size_t most_slices) {
    uint32_t *chosen = choose_origins(history, most_frames);
    for (size_t i = 0; i < history->slices.count; i++)
        history->slices.items[i].origin = chosen[history->slices.items[i].origin];
    release(chosen);
    join_slices(history, most_slices);
}
