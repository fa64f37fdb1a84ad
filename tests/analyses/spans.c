/* Lock waits and finalizers, and the classes of their objects. */
#include "activity/activity.h"
#include "support/fixture.h"

typedef void Expectation(const Activity *activity);

static void analyse(const char *script, Expectation *expect) {
    const Filter all = NO_FILTER;
    Fixture fixture = {0};
    GcTimeline gc;
    Subjects subjects;
    Activity activity;
    subject("%s", script);
    encode(&fixture.log, "header:17 %s", script);
    gc_timeline_init(&gc, fixture_survey(&fixture), NULL);
    subjects_init(&subjects, &fixture.recording);
    fixture_run(&fixture, &gc.analysis);
    fixture_run(&fixture, &subjects.analysis);
    activity_init(&activity, &subjects, &gc, &all);
    fixture_run(&fixture, &activity.analysis);
    expect(&activity);
    gc_timeline_free(&gc);
    fixture_free(&fixture);
}

static void expect_lost_end(const Activity *activity) {
    const Lock *lock = activity->locks.items;
    CHECK(activity->locks.count == 1 && lock->waits.count == 2);
    CHECK(lock->waits.amount == 37 && lock->longest_wait == 30);
    CHECK(lock->unfinished_waits == 1 && activity->stuck.count == 0);
}

static void expect_stuck_finalizer(const Activity *activity) {
    CHECK(activity->finalizers.total.amount == 1999999900 && activity->unfinished_finalizers == 1);
    CHECK(activity->stuck.count == 1);
}

static void expect_class_after_moves(const Activity *activity) {
    check_text(label_text(activity->recording->labels, activity->locks.items->class_name), "Gate");
}

int main(void) {
    analyse("buffer:1:0 05 u:1 01 s:1 05 u:30 01 s:1 05 u:7 02 s:1", expect_lost_end);
    analyse("buffer:1:0 81 u:0 a1 u:100 s:1 buffer:2:0 0a u:2000000000 00", expect_stuck_finalizer);
    /* Moved twice, and then more often than the search for its addresses goes on. */
    for (int moves = 2; moves <= 9; moves += 7) {
        char script[400];
        int used = snprintf(script, sizeof script,
                            "buffer:1:0 22 u:0 01 s:5 s:0 t:Gate 00 u:1 s:5 s:1 u:16");
        for (int at = 1; at <= moves; at++)
            used += snprintf(script + used, sizeof script - (size_t)used, " 31 u:1 u:2 s:%d s:%d",
                             at, at + 1);
        snprintf(script + used, sizeof script - (size_t)used, " 05 u:1 01 s:%d", moves + 1);
        analyse(script, expect_class_after_moves);
    }
    return finish("spans");
}
