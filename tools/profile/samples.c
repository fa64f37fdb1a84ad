#include "profile/samples.h"

#include <string.h>

enum {
    LEAST_RESTING_SAMPLES = 5,
    /* A system call that is restarted shows just before its usual address. A loop is wider. */
    RESTART_BYTES = 4,
    LOOP_BYTES = 128,
    /* An idle process takes a round of samples less often than this. */
    BUSY_ROUND_NS = 150000000
};

/* -- Known blocking calls -- */

#define NATIVE_WRAPPER "(wrapper managed-to-native) "

typedef enum Evidence { NO_EVIDENCE, SEEMS_BUSY, IS_BLOCKED } Evidence;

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
        "cond_wait",    "cond_timedwait", "sem_wait",    "sem_timedwait", "futex_wait",
        "nanosleep",    "epoll_wait",     "epoll_pwait", " poll",         " __poll",
        " select",      " __select",      "kevent",      "psynch_cvwait", "semaphore_wait_trap",
        "mach_msg_trap"};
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
    if (sample->ip_count &&
        names_a_block(samples, code_map_name(&samples->code, sample->ips[0], event->time)))
        return IS_BLOCKED;
    if (sample->frame_count)
        return names_a_block(samples,
                             mlpd_names_method(&recording->names, sample->frames[0], event->time))
                   ? IS_BLOCKED
                   : SEEMS_BUSY;
    const Thread *thread = sampled_thread(&recording->threads, event);
    return thread && strcmp(thread_label(thread), "Finalizer") == 0 ? IS_BLOCKED : NO_EVIDENCE;
}

/* -- Resting places -- */

static Spot *spot_of(Samples *samples, const mlpd_event *event) {
    return event->as.sample.ip_count ? KEYED_FIND(samples->spots, event->as.sample.ips[0]) : NULL;
}

static bool is_voted_idle(const Spot *spot) {
    return spot->known_blocked > spot->seeming_busy;
}

/* A thread that only yields is always caught on one instruction, as if blocked, and yet uses a CPU.
 */
static bool may_block(Labels *labels, Label method) {
    return label_is(labels, method, IS_NATIVE) &&
           !starts_with(label_text(labels, method), NATIVE_WRAPPER "System.Threading.Thread:Yield");
}

static void count_sample(void *self, const mlpd_event *event) {
    Samples *samples = self;
    const mlpd_sample *sample = &event->as.sample;
    Labels *labels = samples->recording->labels;
    samples->name_their_threads |= sampled_thread(&samples->recording->threads, event) != NULL;
    if (!sample->ip_count) return;
    Evidence evidence = evidence_of(samples, event);
    Spot *spot = KEYED_ITEM(samples->spots, sample->ips[0], (Spot){.address = sample->ips[0]});
    spot->count++;
    spot->known_blocked += evidence == IS_BLOCKED;
    spot->seeming_busy += evidence == SEEMS_BUSY;
    spot->in_native_code +=
        !is_in_compiled_method(&samples->code, sample->ips[0], event->time) &&
        (sample->frame_count
             ? may_block(labels, label_of_method(labels, sample->frames[0], event->time))
             : sample->sampled_thread != 0);
}

static uint64_t samples_around(const Spot *sorted, size_t count, size_t at) {
    uint64_t sum = 0, address = sorted[at].address;
    for (size_t i = at + 1; i < count && sorted[i].address - address <= LOOP_BYTES; i++)
        if (sorted[i].address - address > RESTART_BYTES) sum += sorted[i].count;
    for (size_t i = at; i-- > 0 && address - sorted[i].address <= LOOP_BYTES;)
        if (address - sorted[i].address > RESTART_BYTES) sum += sorted[i].count;
    return sum;
}

static void find_resting_places(Samples *samples) {
    size_t count = samples->spots.count;
    Spot *sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) sorted[i] = samples->spots.items[i];
    sort(sorted, count, sizeof *sorted, compare_numbers);
    for (size_t i = 0; i < count; i++) {
        Spot *spot = KEYED_FIND(samples->spots, sorted[i].address);
        spot->is_resting = spot->count >= LEAST_RESTING_SAMPLES &&
                           spot->in_native_code > spot->count / 2 &&
                           samples_around(sorted, count, i) * 10 <= spot->count;
    }
    release(sorted);
}

bool is_idle_sample(Samples *samples, const mlpd_event *sample) {
    const Thread *thread = sampled_thread(&samples->recording->threads, sample);
    const Spot *spot = spot_of(samples, sample);
    return (thread && thread->is_profiler) || evidence_of(samples, sample) == IS_BLOCKED ||
           (spot && (spot->is_resting || is_voted_idle(spot)));
}

/* -- Rounds in which no thread seems to run -- */

static void end_round(Samples *samples) {
    bool is_busy = samples->round_time - samples->previous_round_time < BUSY_ROUND_NS;
    for (size_t i = 0;
         i < samples->resting_in_round.count && is_busy && !samples->round_is_explained; i++)
        samples->spots.items[samples->resting_in_round.items[i]].in_unexplained_rounds++;
    samples->previous_round_time = samples->round_time;
    samples->resting_in_round.count = 0;
    samples->round_is_explained = false;
    samples->round++;
}

/* A round has one sample of each thread. */
static void follow_rounds(void *self, const mlpd_event *event) {
    Samples *samples = self;
    Spot *spot = spot_of(samples, event);
    SampledThread *thread =
        KEYED_ITEM(samples->threads, event->as.sample.sampled_thread, (SampledThread){0});
    if (!spot) return;
    if (thread->round == samples->round) end_round(samples);
    samples->round_time = event->time;
    samples->round_is_explained |= !is_idle_sample(samples, event);
    if (spot->is_resting && !is_voted_idle(spot)) {
        ARRAY_PUSH(samples->resting_in_round, (size_t)(spot - samples->spots.items));
        spot->is_left_and_found_again |=
            thread->resting_address == spot->address && thread->address != spot->address;
        thread->resting_address = spot->address;
    }
    thread->round = samples->round;
    thread->address = spot->address;
}

static bool is_suspect(const Spot *spot) {
    return spot->in_unexplained_rounds >= spot->count - spot->count / 5;
}

/* Of several suspects, those are at work that their threads come back to. */
static void find_busy_instructions(Samples *samples) {
    size_t suspects = 0;
    end_round(samples);
    for (size_t i = 0; i < samples->spots.count; i++)
        suspects += is_suspect(&samples->spots.items[i]);
    for (size_t i = 0; i < samples->spots.count; i++) {
        Spot *spot = &samples->spots.items[i];
        if (is_suspect(spot) && (suspects == 1 || spot->is_left_and_found_again))
            spot->is_resting = false;
    }
}

/* -- The analysis -- */

static void add_code(void *self, const mlpd_event *event) {
    code_map_add(&((Samples *)self)->code, event);
}

/* Three passes: for the code, whose symbols come late; for the spots; and for the rounds. */
static bool finish(void *self) {
    Samples *samples = self;
    Analysis *analysis = &samples->analysis;
    if (analysis->add == follow_rounds) {
        find_busy_instructions(samples);
        return false;
    }
    if (analysis->add == add_code)
        code_map_finish(&samples->code);
    else
        find_resting_places(samples);
    analysis->add = analysis->add == add_code ? count_sample : follow_rounds;
    analysis->kinds = KIND(SAMPLE);
    return true;
}

void samples_init(Samples *samples, const Recording *recording) {
    *samples = (Samples){.analysis = {.kinds = CODE_MAP_KINDS, .add = add_code, .finish = finish},
                         .recording = recording,
                         .round = 1};
}

void samples_free(Samples *samples) {
    code_map_free(&samples->code);
    KEYED_FREE(samples->spots);
    KEYED_FREE(samples->threads);
    map_free(&samples->blocking_names);
    map_free(&samples->code_labels);
    map_free(&samples->inner_labels);
    release(samples->resting_in_round.items);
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
