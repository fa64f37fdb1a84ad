#include "activity/method_calls.h"

#include <string.h>

#include "base/name_fit.h"

/* Where a stack's innermost frame is, seen from the outermost frame of the wanted method. */
enum { OUTSIDE, OUTERMOST, CALLEE, DEEPER };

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
                            call->is_unwound, call->is_unfinished});
    *serial = 0;
}

static void add_ended_calls(MethodCalls *calls) {
    if (calls->places.count < calls->stacks.frames.count) place_new_stacks(calls);
    for (size_t i = 0; i < calls->stacks.ended.count; i++) {
        const Call *call = &calls->stacks.ended.items[i];
        unsigned place = calls->places.items[call->stack];
        if (place == OUTERMOST || place == CALLEE) add_call(calls, call, place == CALLEE);
        calls->at_calldepth += place == OUTSIDE && call->is_at_calldepth;
    }
}

static void add_batch(void *self, const Batch *batch) {
    MethodCalls *calls = self;
    for (const mlpd_event *event = batch->begin; event < batch->end;) {
        event = stacks_follow_many(&calls->stacks, event, batch->end);
        if (calls->stacks.ended.count) add_ended_calls(calls);
    }
}

static void number_and_filter(MethodCalls *calls) {
    size_t kept = 0;
    ARRAY_SORT(calls->calls, compare_numbers);
    for (size_t i = 0; i < calls->calls.count; i++) {
        MethodCall call = calls->calls.items[i];
        if (!filter_has_time(calls->filter, calls->recording, call.begin) ||
            !filter_has_thread(calls->filter, calls->recording, call.thread, call.begin))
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
    number_and_filter(calls);
    return false;
}

void method_calls_init(MethodCalls *calls, const Recording *recording, const Filter *filter,
                       const char *wanted) {
    *calls =
        (MethodCalls){.analysis = {.kinds = STACK_KINDS, .add_batch = add_batch, .finish = finish},
                      .recording = recording,
                      .filter = filter,
                      .wanted = wanted};
    stacks_init(&calls->stacks, recording, WHOLE_STACKS);
}

void method_calls_free(MethodCalls *calls) {
    release(calls->names.items);
    release(calls->calls.items);
    release(calls->durations.each.items);
    release(calls->places.items);
    tally_free(&calls->callees);
    stacks_free(&calls->stacks);
    map_free(&calls->verdicts);
    map_free(&calls->open_serials);
}
