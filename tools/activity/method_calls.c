#include "activity/method_calls.h"

#include <string.h>

#include "base/name_fit.h"

/* Where a stack's innermost frame is, seen from the outermost frame of the wanted method. */
enum { OUTSIDE, OUTERMOST, CALLEE, DEEPER };

/* What else costs time inside a call, by being logged. */
#define OTHER_KINDS (COSTLY_KINDS & ~CALL_KINDS)

/* -- Names -- */

static bool answers_to(const char *name, const char *wanted, bool is_lenient) {
    return name_fit(name, wanted) >= (is_lenient ? FITS_SHORT : FITS_FULL);
}

static bool is_wanted(MethodCalls *calls, Label method) {
    enum { YES = 1, NO };
    uint64_t *verdict = map_insert(&calls->verdicts, method);
    if (*verdict) return *verdict == YES;
    const char *name = label_text(calls->stacks.labels, method), *wanted = calls->wanted;
    bool answers = answers_to(name, wanted, calls->is_lenient) ||
                   (starts_with(wanted, "M:") && answers_to(name, wanted + 2, calls->is_lenient));
    if (answers) ARRAY_PUSH(calls->names, method);
    *verdict = answers ? YES : NO;
    return answers;
}

Texts called_methods(const MethodCalls *calls) {
    Labels *labels = calls->stacks.labels;
    Texts names = {0};
    Map seen = {0};
    for (StackId stack = 1; stack < calls->stacks.frames.count; stack++) {
        Label method = stack_top(&calls->stacks, stack).method;
        if ((*map_insert(&seen, method))++ || label_is(labels, method, IS_WRAPPER)) continue;
        char *name = copy_string(label_text(labels, method));
        name[strcspn(name, " ")] = '\0';
        ARRAY_PUSH(names, label_text(labels, label_of_text(labels, name)));
        release(name);
    }
    map_free(&seen);
    return names;
}

/* -- Calls -- */

static void place_new_stacks(MethodCalls *calls) {
    while (calls->places.count < calls->stacks.frames.count) {
        Frame top = stack_top(&calls->stacks, (StackId)calls->places.count);
        unsigned above = top.method ? calls->places.items[top.caller] : OUTSIDE;
        unsigned place = above != OUTSIDE                             ? LESSER(above + 1, DEEPER)
                         : top.method && is_wanted(calls, top.method) ? OUTERMOST
                                                                      : OUTSIDE;
        ARRAY_PUSH(calls->places, (uint8_t)place);
    }
}

/* Callees end before their caller, so whichever ends first draws the number. */
static void add_call(MethodCalls *calls, const Call *call, bool is_callee) {
    uint64_t *serial = map_insert(&calls->open_serials, call->thread);
    if (!*serial) *serial = ++calls->serial_count;
    if (is_callee) {
        tally_add(&calls->callees, (uint32_t)*serial, stack_top(&calls->stacks, call->stack).method,
                  (Sums){1, call->end - call->begin, 0});
        return;
    }
    ARRAY_PUSH(calls->calls,
               (MethodCall){call->begin, call->end, call->thread, 0, (uint32_t)*serial,
                            call->is_unwound, .is_unfinished = call->is_unfinished});
    *serial = 0;
}

static void add_ended_calls(MethodCalls *calls) {
    if (calls->places.count < calls->stacks.frames.count) place_new_stacks(calls);
    const uint8_t *places = calls->places.items;
    const Call *ended = calls->stacks.ended.items;
    size_t count = calls->stacks.ended.count;
    uint64_t at_calldepth = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned place = places[ended[i].stack];
        if (place == OUTSIDE) {
            at_calldepth += ended[i].is_at_calldepth;
            continue;
        }
        calls->events_inside[MLPD_METHOD_ENTER] += place != OUTERMOST;
        if (place != DEEPER) add_call(calls, &ended[i], place == CALLEE);
    }
    calls->at_calldepth += at_calldepth;
}

static void add_batch(void *self, const Batch *batch) {
    MethodCalls *calls = self;
    for (const mlpd_event *event = batch->begin; event < batch->end;) {
        if (is_among(event, OTHER_KINDS)) {
            StackId stack = stack_of_event(&calls->stacks, event);
            place_new_stacks(calls);
            calls->events_inside[event++->kind] += calls->places.items[stack] != OUTSIDE;
            continue;
        }
        event = stacks_follow_many(&calls->stacks, event, batch->end);
        if (calls->stacks.ended.count) add_ended_calls(calls);
    }
}

void select_calls(MethodCalls *calls, const Filter *filter) {
    size_t kept = 0;
    for (size_t i = 0; i < calls->calls.count; i++) {
        MethodCall call = calls->calls.items[i];
        if (!filter_has_time(filter, calls->recording, call.begin) ||
            !filter_has_thread(filter, calls->recording, call.thread, call.begin))
            continue;
        call.index = (uint32_t)i;
        calls->calls.items[kept++] = call;
        durations_add(&calls->durations, call_length(&call));
        calls->unfinished += call.is_unfinished;
    }
    calls->calls.count = kept;
    durations_finish(&calls->durations);
}

/* Whether a second pass would find a method that the name fits less strictly. */
static bool turns_lenient(MethodCalls *calls) {
    calls->is_lenient = true;
    calls->places.count = 0;
    map_free(&calls->verdicts);
    place_new_stacks(calls);
    if (!calls->names.count) return false;
    calls->places.count = 0;
    calls->at_calldepth = 0;
    stacks_free(&calls->stacks);
    stacks_init(&calls->stacks, calls->recording, WHOLE_STACKS);
    return true;
}

static bool finish(void *self) {
    MethodCalls *calls = self;
    stacks_end_calls(&calls->stacks, calls->recording->span.end);
    add_ended_calls(calls);
    if (!calls->names.count) return turns_lenient(calls);
    uint64_t timed = 0;
    for (size_t i = 0; i < calls->calls.count; i++)
        timed = add_capped(timed, call_length(&calls->calls.items[i]));
    calls->events_inside[MLPD_METHOD_LEAVE] = calls->events_inside[MLPD_METHOD_ENTER];
    calls->distortion = distortion_within(calls->recording, calls->events_inside, timed);
    ARRAY_SORT(calls->calls, compare_numbers);
    return false;
}

void method_calls_init(MethodCalls *calls, const Recording *recording, const char *wanted) {
    *calls = (MethodCalls){
        .analysis = {.kinds = STACK_KINDS | OTHER_KINDS, .add_batch = add_batch, .finish = finish},
        .recording = recording,
        .wanted = wanted};
    stacks_init(&calls->stacks, recording, WHOLE_STACKS);
}
