#include "profile/samples.h"

#include <string.h>

enum {
    LEAST_RESTING_SAMPLES = 5,
    /* A system call that is restarted shows just before its usual address. A loop is wider. */
    RESTART_BYTES = 4,
    LOOP_BYTES = 128,
    /* A thread that spins through a blocking call is caught outside it at least once in so many. */
    SAMPLES_PER_RETURN = 50,
    MOST_BUSY_SPOTS = 8
};

/* -- Known blocking calls -- */

#define NATIVE_WRAPPER "(wrapper managed-to-native) "

/* The finalizer's thread has no managed frames while it waits for work. */
typedef enum Evidence { NO_EVIDENCE, SEEMS_BUSY, IS_BLOCKED, IS_IDLE_FINALIZER } Evidence;

/* Each is the start of a name, since the endings differ between releases. */
static bool is_blocking_call(const char *method) {
    static const char *const calls[] = {"System.Threading.Thread:Sleep",
                                        "System.Threading.Thread:Join",
                                        "System.Threading.WaitHandle:Wait",
                                        "System.Threading.WaitHandle:SignalAndWait",
                                        "System.Threading.Monitor:Monitor_wait",
                                        "System.Threading.Monitor:Monitor_try_enter",
                                        "System.Threading.Monitor:try_enter",
                                        "System.Threading.Monitor:Enter",
                                        "object:__icall_wrapper_mono_monitor_enter",
                                        "System.GC:WaitForPendingFinalizers",
                                        "System.Diagnostics.Process:WaitForExit",
                                        "System.Net.Sockets.Socket:Accept",
                                        "System.Net.Sockets.Socket:Receive",
                                        "System.Net.Sockets.Socket:Poll",
                                        "System.Net.Sockets.Socket:Select"};
    if (!starts_with(method, NATIVE_WRAPPER)) return false;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (starts_with(method + strlen(NATIVE_WRAPPER), calls[i])) return true;
    return false;
}

/* Each is the end of a name, since C libraries add prefixes of their own. */
static bool is_blocking_function(const char *name) {
    static const char *const endings[] = {
        "cond_wait",     "cond_timedwait", "sem_wait",    "sem_timedwait", "futex_wait",
        "nanosleep",     "epoll_wait",     "epoll_pwait", " poll",         " __poll",
        " select",       " __select",      "kevent",      "psynch_cvwait", "semaphore_wait_trap",
        "mach_msg_trap", " read",          " __read",     "recv",          "recvfrom",
        "recvmsg",       " accept",        " accept4",    "waitpid"};
    if (!starts_with(name, NATIVE_CODE_TEXT)) return false;
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i]);
        if (length >= ending && strcmp(name + length - ending, endings[i]) == 0) return true;
    }
    return false;
}

const Thread *sampled_thread(const ThreadTable *threads, const mlpd_event *sample) {
    uint64_t id = sample->as.sample.sampled_thread;
    return id ? thread_table_find(threads, id, sample->time) : NULL;
}

static bool names_a_block(Samples *samples, const char *name) {
    enum { BLOCKS = 1, RUNS };
    if (!name) return false;
    uint64_t *verdict = map_insert(&samples->blocking_names, (uintptr_t)name);
    if (!*verdict) *verdict = is_blocking_call(name) || is_blocking_function(name) ? BLOCKS : RUNS;
    return *verdict == BLOCKS;
}

static Evidence evidence_of(Samples *samples, const mlpd_event *event) {
    const Recording *recording = samples->recording;
    const mlpd_sample *sample = &event->as.sample;
    const Thread *thread = sampled_thread(&recording->threads, event);
    if (thread && !sample->frame_count && strcmp(thread_label(thread), "Finalizer") == 0)
        return IS_IDLE_FINALIZER;
    if (thread && thread->is_profiler) return IS_BLOCKED;
    if (sample->ip_count &&
        names_a_block(samples, code_map_name(&samples->code, sample->ips[0], event->time)))
        return IS_BLOCKED;
    if (!sample->frame_count) return NO_EVIDENCE;
    const char *method = mlpd_names_method(&recording->names, sample->frames[0], event->time);
    return names_a_block(samples, method) ? IS_BLOCKED : SEEMS_BUSY;
}

/* -- Resting places -- */

/* Samples without an address share the spot at 0, which never rests. */
static uint64_t address_of(const mlpd_sample *sample) {
    return sample->ip_count ? sample->ips[0] : 0;
}

static bool is_voted_idle(const Spot *spot) {
    return spot->address && spot->known_blocked > spot->seeming_busy;
}

static void count_sample(void *self, const mlpd_event *event) {
    Samples *samples = self;
    const mlpd_sample *sample = &event->as.sample;
    Labels *labels = samples->recording->labels;
    Evidence evidence = evidence_of(samples, event);
    uint64_t address = address_of(sample);
    Spot *spot = KEYED_ITEM(samples->spots, address, (Spot){.address = address});
    samples->name_their_threads |= sampled_thread(&samples->recording->threads, event) != NULL;
    spot->count++;
    spot->known_blocked += evidence >= IS_BLOCKED;
    spot->of_finalizer += evidence == IS_IDLE_FINALIZER;
    spot->seeming_busy += evidence == SEEMS_BUSY;
    if (sample->frame_count) spot->method = sample->frames[0];
    spot->in_native_code +=
        address && !is_in_compiled_method(&samples->code, address, event->time) &&
        (sample->frame_count
             ? label_is(labels, label_of_method(labels, sample->frames[0], event->time), IS_NATIVE)
             : sample->sampled_thread != 0);
    Sighting sighting = {
        event->time, (uint32_t)map_index(&samples->thread_numbers, sample->sampled_thread),
        (uint32_t)samples->spots.at, .posture = evidence >= IS_BLOCKED ? RESTS : WORKS};
    ARRAY_PUSH(samples->rounds.sightings, sighting);
}

static void judge_by_neighbours(Spot *spot, const Spot *sorted, size_t count, size_t at) {
    uint64_t around = 0, of_finalizer = 0;
    while (at && spot->address - sorted[at - 1].address <= LOOP_BYTES) at--;
    for (; at < count; at++) {
        uint64_t other = sorted[at].address;
        uint64_t distance = GREATER(other, spot->address) - LESSER(other, spot->address);
        if (distance > LOOP_BYTES) break;
        if (distance > RESTART_BYTES)
            around += sorted[at].count;
        else
            of_finalizer += sorted[at].of_finalizer;
    }
    spot->is_resting = spot->count >= LEAST_RESTING_SAMPLES &&
                       spot->in_native_code > spot->count / 2 && around * 10 <= spot->count;
    spot->surely_blocks = spot->is_resting && of_finalizer >= LEAST_RESTING_SAMPLES;
}

static void find_resting_places(Samples *samples) {
    size_t count = samples->spots.count;
    Spot *sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) sorted[i] = samples->spots.items[i];
    sort(sorted, count, sizeof *sorted, compare_numbers);
    for (size_t i = 0; i < count; i++)
        judge_by_neighbours(KEYED_FIND(samples->spots, sorted[i].address), sorted, count, i);
    release(sorted);
}

/* -- Resting places whose threads want a CPU -- */

/* The name of a call says nothing of the way in and out of it, if a thread spins through it. */
static bool is_idle_at(const Samples *samples, const Spot *spot, bool is_named_blocked) {
    if (spot->is_resting) return !spot->is_busy;
    return (is_named_blocked || is_voted_idle(spot)) &&
           !map_find(&samples->busy_calls, spot->method);
}

static void form_rounds(Samples *samples) {
    for (size_t i = 0; i < samples->rounds.sightings.count; i++) {
        Sighting *sighting = &samples->rounds.sightings.items[i];
        const Spot *spot = &samples->spots.items[sighting->spot];
        bool is_idle = is_idle_at(samples, spot, sighting->posture != WORKS);
        sighting->posture = spot->surely_blocks ? SURELY_BLOCKED : is_idle ? RESTS : WORKS;
    }
    rounds_form(&samples->rounds, samples->recording, samples->thread_numbers.count);
}

/* How many of a spot's samples show each sign of life. */
typedef struct Signs {
    double late, running; /* its thread queued for a CPU; or the round's CPU time needs it */
    uint64_t returns;     /* it had been seen there, and then at work */
    uint32_t round, in_round;
} Signs;

static void gather_signs(const Samples *samples, Signs *signs) {
    typedef struct Trail {
        const Signs *rested_at;
        bool has_left;
    } Trail;
    Trail *trails = allocate(samples->thread_numbers.count, sizeof *trails);
    for (size_t i = 0; i < samples->rounds.sightings.count; i++) {
        const Sighting *sighting = &samples->rounds.sightings.items[i];
        Signs *its = &signs[sighting->spot];
        Trail *trail = &trails[sighting->thread];
        trail->has_left |= !samples->spots.items[sighting->spot].is_resting;
        if (sighting->posture != RESTS || !samples->spots.items[sighting->spot].is_resting)
            continue;
        its->returns += trail->rested_at == its && trail->has_left;
        *trail = (Trail){its, false};
        if (its->round != sighting->round) its->in_round = 0;
        its->round = sighting->round;
        double spare = samples->rounds.each.items[sighting->round].spare - its->in_round++;
        its->late += sighting->is_late;
        its->running += GREATER(LESSER(spare, 1), 0);
    }
    release(trails);
}

/* 0 unless its threads want a CPU half of the time. CPU time can also be that of threads which Mono
   does not sample, so alone it does not overrule the name of a blocking call. The wall clock does
   not tell in which rounds that time was used, so a spot that it nearly covers may have used it. */
static double liveliness(const SampleTimes *times, const Spot *spot, const Signs *signs) {
    double count = (double)spot->count, wanting = (signs->late + signs->running) / count;
    double part = count * (double)times->interval / (double)GREATER(times->unexplained, 1);
    if (times->unexplained && spot->is_resting && !spot->is_busy && !is_voted_idle(spot) &&
        part <= 1.25)
        wanting = GREATER(wanting, 0.5 + part / 4);
    bool comes_back = signs->returns * SAMPLES_PER_RETURN >= spot->count;
    if (wanting < 0.5 || (is_voted_idle(spot) && !comes_back && signs->late < count / 2)) return 0;
    return wanting + (signs->returns > 0) + !is_voted_idle(spot);
}

/* Takes only the likeliest, since that may explain all of the CPU time. */
static bool find_busy_spot(Samples *samples) {
    Signs *signs = allocate(samples->spots.count, sizeof *signs);
    Spot *likeliest = NULL;
    double most = 0;
    gather_signs(samples, signs);
    for (size_t i = 0; i < samples->spots.count; i++) {
        double score = liveliness(&samples->rounds.times, &samples->spots.items[i], &signs[i]);
        if (score > most) likeliest = &samples->spots.items[i];
        most = GREATER(most, score);
    }
    release(signs);
    if (!likeliest) return false;
    likeliest->is_busy = true;
    if (likeliest->method) map_insert(&samples->busy_calls, likeliest->method);
    return true;
}

bool is_idle_sample(Samples *samples, const mlpd_event *sample) {
    const Spot *spot = KEYED_FIND(samples->spots, address_of(&sample->as.sample));
    return spot && is_idle_at(samples, spot, evidence_of(samples, sample) >= IS_BLOCKED);
}

/* -- The analysis -- */

static void add_code(void *self, const mlpd_event *event) {
    Samples *samples = self;
    if (is_among(event, COUNTER_KINDS))
        rounds_add_counter(&samples->rounds, samples->recording, event);
    else
        code_map_add(&samples->code, event);
}

/* Two passes, since the code's symbols come late. */
static bool finish(void *self) {
    Samples *samples = self;
    if (samples->analysis.add == add_code) {
        code_map_finish(&samples->code);
        samples->analysis.add = count_sample;
        samples->analysis.kinds = KIND(SAMPLE);
        return true;
    }
    find_resting_places(samples);
    form_rounds(samples);
    for (int i = 0; i < MOST_BUSY_SPOTS && find_busy_spot(samples); i++) form_rounds(samples);
    release(samples->rounds.sightings.items);
    return false;
}

void samples_init(Samples *samples, const Recording *recording) {
    *samples = (Samples){
        .analysis = {.kinds = CODE_MAP_KINDS | COUNTER_KINDS, .add = add_code, .finish = finish},
        .recording = recording};
}

/* -- Stacks -- */

/* Only if a method's own code is known does an address outside all code say anything. */
static bool is_in_runtime(Samples *samples, Label method, const mlpd_event *event) {
    const mlpd_sample *sample = &event->as.sample;
    return sample->ip_count && !label_is(samples->recording->labels, method, IS_WRAPPER) &&
           map_find(&samples->code.compiled_methods, sample->frames[0]) &&
           !is_in_compiled_method(&samples->code, sample->ips[0], event->time) &&
           !is_idle_sample(samples, event);
}

/* A frame for what is beneath the innermost: native code under its wrapper, or else the runtime. */
static StackId push_inner_frame(Samples *samples, Stacks *stacks, StackId stack) {
    Label method = stack_top(stacks, stack).method;
    const char *name = label_text(stacks->labels, method);
    uint64_t *label = map_insert(&samples->inner_labels, method);
    if (!*label && label_is(stacks->labels, method, IS_NATIVE))
        *label = label_of_parts(stacks->labels, NATIVE_CODE_TEXT, strchr(name, ')') + 1, "");
    else if (!*label)
        *label = label_of_parts(stacks->labels, RUNTIME_TEXT, name, "");
    return stack_push(stacks, stack, (Label)*label);
}

StackId stack_of_sample(Samples *samples, Stacks *stacks, const mlpd_event *event) {
    const mlpd_sample *sample = &event->as.sample;
    if (!sample->frame_count) {
        const char *name = sample->ip_count
                               ? code_map_name(&samples->code, sample->ips[0], event->time)
                               : NATIVE_CODE_TEXT;
        return stack_push(stacks, EMPTY_STACK,
                          label_by_address(stacks->labels, &samples->code_labels, name));
    }
    StackId stack = stack_of_event(stacks, event);
    Label method = stack_top(stacks, stack).method;
    return is_in_runtime(samples, method, event) ? push_inner_frame(samples, stacks, stack) : stack;
}

StackId stack_of_wait(Samples *samples, Stacks *stacks, const mlpd_event *sample) {
    StackId stack = stack_of_event(stacks, sample);
    return label_is(stacks->labels, stack_top(stacks, stack).method, IS_NATIVE)
               ? push_inner_frame(samples, stacks, stack)
               : stack;
}
