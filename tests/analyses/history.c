/* The costs of stacks over time, and the longest calls. */
#include "profile/history.h"
#include "support/fixture.h"

enum { MAIN = 1, WORK, ONCE };

static void read_history(Fixture *fixture, History *history, const Filter *filter,
                         HistoryKind kind) {
    history_init(history, fixture_survey(fixture), filter, kind, NULL);
    fixture_run(fixture, &history->analysis);
}

/* Of the steps that begin in this part of the log; with a `method` of NULL, of all methods. */
static uint64_t cost_of(const History *history, const char *method, uint64_t from, uint64_t to) {
    uint64_t sum = 0;
    for (size_t i = 0; i < history->slices.count; i++) {
        const Slice *slice = &history->slices.items[i];
        StackId stack = history->origins.items[slice->origin].stack;
        uint64_t time = recording_elapsed(history->recording, history->span.begin) +
                        slice->step * history->step;
        if (time >= from && time < to &&
            (!method || (stack && strcmp(stack_method_text(&history->stacks, stack), method) == 0)))
            sum += slice->amount;
    }
    return sum;
}

static void add_call_event(Fixture *fixture, const char *tag, unsigned method, unsigned time) {
    encode(&fixture->log, "buffer:7:%u:0:0:%u %s u:0 s:0", 1000 + time, method, tag);
}

/* Main lasts 1 ms. It calls Work from 100.05 to 400 us and from 500 to 510, and then Once. */
static void write_calls(Fixture *fixture) {
    static const unsigned calls[][3] = {
        {WORK, 100050, 400000}, {WORK, 500000, 510000}, {ONCE, 550000, 950000}};
    encode(&fixture->log, "header:17 buffer:7:1000:0:0:1 43 u:0 s:0 s:0 u:0 t:Main "
                          "43 u:0 s:1 s:0 u:0 t:Work 43 u:0 s:1 s:0 u:0 t:Once");
    add_call_event(fixture, "23", MAIN, 0);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        add_call_event(fixture, "23", calls[i][0], calls[i][1]);
        add_call_event(fixture, "13", calls[i][0], calls[i][2]);
    }
    add_call_event(fixture, "13", MAIN, 1000000);
}

static void test_calls(void) {
    Fixture fixture = {0};
    History history;
    write_calls(&fixture);
    read_history(&fixture, &history, &(Filter)NO_FILTER, HISTORY_CALLS);
    CHECK(cost_of(&history, "Main", 0, 1000000) == 290050);
    CHECK(cost_of(&history, "Work", 0, 200000) == 99950);
    CHECK(cost_of(&history, "Work", 200000, 1000000) == 210000);
    const LongCall *calls = history.longest.calls.items;
    CHECK(history.longest.calls.count == 2 && calls[0].length == 299950 &&
          calls[1].length == 10000);

    history_reduce(&history, 100, 1);
    CHECK(history.slices.count < 250 && history.step == 6400);
    CHECK(cost_of(&history, "Once", 0, 640000) == 90000);
    fixture_free(&fixture);
}

static void test_range(void) {
    Fixture fixture = {0};
    History history;
    write_calls(&fixture);
    read_history(&fixture, &history, &(Filter){.range = {350000, 505000}}, HISTORY_CALLS);
    CHECK(cost_of(&history, "Work", 0, 1000000) == 55000);
    CHECK(cost_of(&history, NULL, 0, 1000000) == 155000);
    fixture_free(&fixture);
}

/* More slices than there is room for at first: 200 methods take turns to allocate, one in each ns.
 */
static void test_many_slices(void) {
    enum { METHODS = 200, TURNS = 6000 };
    const Filter all = NO_FILTER;
    Fixture fixture = {0};
    History history;
    encode(&fixture.log, "header:17 buffer:7:0 0a u:0 00 0a u:%d 00", METHODS * TURNS);
    history_init(&history, fixture_survey(&fixture), &all, HISTORY_ALLOCATIONS, NULL);
    for (uint64_t time = 0; time < METHODS * TURNS; time++) {
        uint64_t method = 1 + time % METHODS;
        mlpd_event event = {.kind = MLPD_ALLOC, .time = time, .thread = 7};
        event.as.alloc.size = method;
        event.as.alloc.frames = &method;
        event.as.alloc.frame_count = 1;
        history.analysis.add(&history, &event);
    }
    history.analysis.finish(&history);
    CHECK(history.slices.count < METHODS * TURNS / 2);
    CHECK(cost_of(&history, "0x2", 0, 320000) == 2 * 1600);

    history_reduce(&history, 80, SIZE_MAX);
    CHECK(cost_of(&history, NULL, 0, 320000) == 1600 * METHODS * (METHODS + 1) / 2);
    /* 40 stacks with their class stay whole, and the next 10 keep their site. */
    CHECK(cost_of(&history, SHORTENED_STACKS_TEXT, 0, 320000) == 1600 * 150 * 151 / 2);
    fixture_free(&fixture);
}

int main(void) {
    test_calls();
    test_range();
    test_many_slices();
    return finish("history");
}
