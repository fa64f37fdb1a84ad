/* When the profiler's logging is a large part of what was timed. */
#include "model/distortion.h"
#include "support/fixture.h"

enum { MS = 1000000 };

static Recording run_of(uint64_t length, uint32_t kind, uint64_t count) {
    Recording recording = {.header.format = 17, .span.end = length, .ending.exit_begin = NEVER};
    recording.events_of_kind[kind] = count;
    recording.kinds = MLPD_KIND_BIT(kind);
    return recording;
}

/* The counts are those of finally-frames, whose frames take eight times too long, and of regex-cpu,
   whose times match those of an unprofiled run. */
static void test_finally(void) {
    Recording frames = run_of(1824ull * MS, MLPD_CLAUSE, 1320013);
    Recording regex = run_of(1700ull * MS, MLPD_CLAUSE, 80002);
    check_text(distortion_of(&frames).events, "finally blocks");
    CHECK(distortion_of(&frames).count == 1320013);
    CHECK(!distortion_of(&regex).events);
    CHECK(distortion_within(&regex, regex.events_of_kind, 100ull * MS).events != NULL);
}

static void test_the_wait_at_exit_is_not_timed(void) {
    Recording recording = run_of(1100ull * MS, MLPD_CLAUSE, 200000);
    CHECK(!distortion_of(&recording).events);
    recording.ending.exit_begin = 100ull * MS;
    CHECK(distortion_of(&recording).timed == 100ull * MS);
}

static void test_allocations_count_only_beside_times(void) {
    Recording recording = run_of(1000ull * MS, MLPD_ALLOC, 150000);
    CHECK(!distortion_of(&recording).events);
    recording.kinds |= KIND(SAMPLE);
    CHECK(distortion_of(&recording).topic == TOPIC_ALLOCATIONS);
    recording.bare_allocations = 150000;
    CHECK(!distortion_of(&recording).events);
}

static void test_a_slow_clock(void) {
    Recording recording = run_of(1000ull * MS, MLPD_METHOD_ENTER, 150000);
    CHECK(!distortion_of(&recording).events);
    recording.header.timer_overhead = 780;
    CHECK(distortion_of(&recording).topic == TOPIC_CALLS);
}

int main(void) {
    test_finally();
    test_the_wait_at_exit_is_not_timed();
    test_allocations_count_only_beside_times();
    test_a_slow_clock();
    return finish("distortion");
}
