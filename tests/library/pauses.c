/* The pause tracker, on logs built by hand and on recordings whose pauses are known. */
#include <stdlib.h>

#include "support/digest.h"
#include "support/transcript.h"

/* A GC event, some nanoseconds after the one before. */
#define GC(delta, phase, generation) " 11 u:" #delta " 0" #phase " 0" #generation " "
#define NURSERY GC(0, 6, 0) GC(2, 7, 0) GC(1, 0, 0) GC(1, 5, 0) GC(1, 8, 0) GC(5, 9, 0)
#define MAJOR GC(0, 6, 0) GC(2, 7, 0) GC(1, 0, 1) GC(1, 5, 1) GC(1, 8, 0) GC(5, 9, 0)
#define NAMED                                                                                      \
    "header:17 buffer:7:1 02 00 05 07 t:Finalizer 02 00 05 08 t:Profiler%%20Writer 02 00 05 09 "   \
    "t:Finalizers "
#define FINALIZER_ENDS " 42 00 05 07 "
#define WRITER_ENDS " 42 00 05 08 "

/* Each pause as "begin+length/suspend generation cause", and then whether any was missed. */
static Bytes track(Bytes log, bool in_time) {
    Bytes text = {0};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_pauses pauses;
    mlpd_pause p;
    mlpd_status status = mlpd_open_memory(&d, log.data, log.size, NULL);
    if (in_time) mlpd_order_by_time(&d, 0);
    mlpd_pauses_init(&pauses);
    append_text(&text, "");
    while (mlpd_can_continue(status)) {
        CHECK(!mlpd_pauses_add(&pauses, MLPD_AGAIN, NULL, &p));
        status = mlpd_next_event(&d, &e);
        if (!mlpd_pauses_add(&pauses, status, &e, &p)) continue;
        append_text(&text, "%lld+%llu/%llu %u %s%s; ", (long long)p.begin,
                    (unsigned long long)(p.end - p.begin), (unsigned long long)p.suspend,
                    (unsigned)p.generation, mlpd_cause_name(p.cause),
                    status == MLPD_OK && e.kind == MLPD_SYNC_POINT ? " at a sync point" : "");
    }
    CHECK(!mlpd_pauses_add(&pauses, status, &e, &p));
    if (mlpd_pauses_missed(&pauses)) append_text(&text, "missed");
    mlpd_close(&d);
    return text;
}

static void expect_ordered(bool in_time, const char *script, const char *expected) {
    Bytes log = {0};
    subject("%s", script);
    encode(&log, script);
    Bytes text = track(log, in_time);
    check_text((const char *)text.data, expected);
    free(text.data);
    free(log.data);
}

static void expect_pauses(const char *script, const char *expected) {
    expect_ordered(false, script, expected);
}

static void check_causes(void) {
    expect_pauses(NAMED "buffer:1:100" NURSERY "buffer:1:200" MAJOR,
                  "100+10/2 0 gc; 200+10/2 1 gc; ");
    expect_pauses(NAMED "buffer:1:100 06 00" GC(0, 6, 1) "16 01" GC(1, 9, 1),
                  "100+2/0 0 heapshot; ");
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 1) "buffer:2:101 06 00 buffer:1:102" GC(0, 9, 1),
                  "100+2/0 0 gc; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR "buffer:1:200" MAJOR "buffer:8:150" WRITER_ENDS,
                  "100+10/2 1 gc; 200+10/2 1 exit; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR WRITER_ENDS FINALIZER_ENDS, "100+10/2 1 gc; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR "42 00 05 09 42 00 05 00", "100+10/2 1 gc; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR FINALIZER_ENDS, "100+10/2 1 exit; ");
    expect_pauses(NAMED "buffer:1:100" NURSERY FINALIZER_ENDS,
                  "100+10/2 0 exit; "); /* as Boehm's */
    expect_pauses(NAMED "buffer:1:100" MAJOR NURSERY FINALIZER_ENDS,
                  "100+10/2 1 gc; 110+10/2 0 gc; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR "ff buffer:7:300" FINALIZER_ENDS,
                  "100+10/2 1 gc; missed");
    expect_pauses("header:17 buffer:1:100" MAJOR "42 00 06 00 00", "100+10/2 1 exit; ");
    expect_pauses("header:17 buffer:1:100" MAJOR "42 00 06 00 01", "100+10/2 1 gc; ");
    expect_pauses("header:15 buffer:1:100" MAJOR "09 00 t:a t:b t:c 00 00 00", "100+10/2 1 exit; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR "0a u:4000000000 00" FINALIZER_ENDS,
                  "100+10/2 1 exit; ");
    expect_pauses(NAMED "buffer:1:100" MAJOR "0a u:6000000000 00",
                  "100+10/2 1 gc at a sync point; ");
    expect_pauses(NAMED "buffer:8:50" WRITER_ENDS "header:17 buffer:1:100" MAJOR,
                  "100+10/2 1 gc; ");
}

static void check_threads_and_losses(void) {
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 0) "buffer:2:200" NURSERY
                                                   "buffer:1:105" GC(0, 9, 0),
                  "100+5/0 0 gc; 200+10/2 0 gc; ");
    expect_pauses(NAMED "buffer:2:200" MAJOR "buffer:1:100" MAJOR FINALIZER_ENDS,
                  "100+10/2 1 gc; 200+10/2 1 exit; ");
    expect_pauses(
        NAMED "buffer:2:20" GC(0, 6, 0) "buffer:1:10" GC(0, 6, 0) "buffer:3:30" GC(
            0, 6, 0) "buffer:4:40" GC(0, 6, 0) "buffer:5:50" NURSERY
                                               "buffer:1:11" GC(0, 9, 0) "buffer:2:21" GC(0, 9, 0),
        "10+1/0 0 gc; 20+1/0 0 gc; 50+10/2 0 gc; missed");
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 0), "missed");
    expect_pauses(NAMED "buffer:1:100" NURSERY GC(9, 6, 0) "end 01", "100+10/2 0 gc; missed");
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 0) "header:17", "missed");
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 0) "ff buffer:1:900" GC(0, 9, 0), "missed");
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 0) GC(1, 7, 0) GC(500, 7, 0) GC(1, 9, 0), "missed");
    expect_pauses(NAMED "buffer:1:100" GC(0, 6, 0) "buffer:1:200" NURSERY, "200+10/2 0 gc; missed");
}

/* As WebAssembly writes them: the end of each pause is ahead of its beginning. */
static void check_disorder(void) {
#define SHUFFLED(third)                                                                            \
    NAMED "buffer:1:110" GC(0, 9, 0) "buffer:1:100" GC(0, 6, 0) "buffer:1:900" GC(0, 9, 0) third
    expect_pauses(SHUFFLED("buffer:1:890" GC(0, 6, 0)), "missed");
    expect_pauses(SHUFFLED("buffer:1:900" GC(0, 6, 0)), "missed");
    expect_pauses(SHUFFLED("end 01"), "missed");
    expect_ordered(true, SHUFFLED("buffer:1:890" GC(0, 6, 0)), "100+10/0 0 gc; 890+10/0 0 gc; ");
    expect_pauses(NAMED "buffer:1:100" NURSERY NURSERY, "100+10/2 0 gc; 110+10/2 0 gc; ");
}

/* Windows' clock crosses zero, and jumps from +922 s to -922 s. */
static void check_clocks(void) {
#define BEFORE "buffer:1:922000000000"
#define AFTER "buffer:1:-922000000000"
    expect_pauses(NAMED "buffer:1:-4" MAJOR "buffer:8:7" WRITER_ENDS, "-4+10/2 1 gc; ");
    expect_pauses(NAMED BEFORE GC(0, 6, 0) AFTER GC(0, 9, 0), "missed");
    expect_pauses(NAMED AFTER GC(0, 6, 0) BEFORE GC(0, 9, 0), "missed");
    expect_pauses(NAMED BEFORE MAJOR "buffer:8:-922000000001" WRITER_ENDS AFTER MAJOR,
                  "922000000000+10/2 1 gc; -922000000000+10/2 1 exit; ");
}

typedef struct Truth {
    const char *name;
    unsigned counts[3];
    uint64_t longest; /* in units of 0.1 ms, rounded */
    bool ends_in_a_pause;
} Truth;

/* From a stream in time order, which has to hold WebAssembly's logs past their sync points. */
static void check_recording(Truth truth) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_pauses pauses;
    mlpd_pause p;
    uint64_t longest = 0;
    subject("%s", truth.name);
    mlpd_status status =
        mlpd_open_file(&d, recording_path(truth.name), &(mlpd_options){.kinds = MLPD_PAUSE_KINDS});
    mlpd_order_by_time(&d, 0);
    mlpd_pauses_init(&pauses);
    while (mlpd_can_continue(status)) {
        if (!mlpd_pauses_add(&pauses, status = mlpd_next_event(&d, &e), &e, &p)) continue;
        truth.counts[p.cause]--;
        if (p.cause == MLPD_CAUSE_GC && p.end - p.begin > longest) longest = p.end - p.begin;
    }
    CHECK(status == MLPD_END && mlpd_pauses_missed(&pauses) == truth.ends_in_a_pause);
    CHECK(!truth.counts[0] && !truth.counts[1] && !truth.counts[2]);
    CHECK((longest + 50000) / 100000 == truth.longest);
    mlpd_close(&d);
}

/* With confirmation, a pause that damage follows in its buffer may be made of the wrong bytes. */
static void check_confirmation(void) {
    mlpd_pauses pauses;
    mlpd_pause p;
    subject("confirmation");
    for (int is_confirmed = 0; is_confirmed < 2; is_confirmed++) {
        mlpd_event e = {.kind = MLPD_GC, .time = 5, .as.gc.phase = MLPD_PHASE_PRE_STOP_WORLD};
        mlpd_pauses_init(&pauses);
        mlpd_pauses_add(&pauses, MLPD_CONFIRMED, NULL, &p);
        mlpd_pauses_add(&pauses, MLPD_OK, &e, &p);
        e.as.gc.phase = MLPD_PHASE_POST_START_WORLD;
        mlpd_pauses_add(&pauses, MLPD_OK, &e, &p);
        if (is_confirmed) CHECK(!mlpd_pauses_add(&pauses, MLPD_CONFIRMED, NULL, &p));
        mlpd_pauses_add(&pauses, MLPD_DAMAGED, NULL, &p);
        CHECK(mlpd_pauses_add(&pauses, MLPD_END, NULL, &p) == is_confirmed);
    }
}

int main(void) {
    check_confirmation();
    check_causes();
    check_threads_and_losses();
    check_disorder();
    check_clocks();
    check_recording((Truth){"churn-v17", {118, 0, 1}, 933, false});
    check_recording((Truth){"../cases/blazor", {6, 2, 0}, 184, true});
    check_recording((Truth){"../cases/wasm-calls", {3, 3, 0}, 90, false});
    check_recording((Truth){"../cases/own-writer-false-pause", {1, 2, 0}, 131, false});
    check_recording((Truth){"../cases/own-writer-lost-pause", {1, 1, 0}, 7, true});
    return finish("pauses");
}
