/* Which samples are work, and whose. */
#include "profile/overheads.h"
#include "support/fixture.h"

enum { WORK = 1, READ, SLEEP, UNPACK }; /* methods; WORK is compiled at 0x1000 */
enum { MS = 1000000 };

static void begin(Fixture *fixture) {
    const char *wrapper = "43 u:0 s:1 s:0 u:0 t:(wrapper%20managed-to-native)%20";
    encode(&fixture->log,
           "header:17 buffer:9:0 43 u:0 s:1 s:0x1000 u:256 t:Work %sRead "
           "%sSystem.Threading.Thread:Sleep %sUnpack",
           wrapper, wrapper, wrapper);
}

static void sample(Fixture *fixture, int time, int thread, int address, int method) {
    encode(&fixture->log, "buffer:9:%d 07 u:0 s:%d u:1 s:%d u:%d", time, thread, address,
           method != 0);
    if (method) encode(&fixture->log, "s:%d", method);
}

static void name_finalizer(Fixture *fixture) {
    encode(&fixture->log, "buffer:7:0 02 u:0 05 s:7 t:Finalizer");
}

/* A thread at work, the finalizer, and two that rest: one in Unpack, `lag` after the others. */
static void mixed_rounds(Fixture *fixture, int gap, int lag) {
    begin(fixture);
    name_finalizer(fixture);
    for (int round = 1; round <= 40; round++) {
        sample(fixture, round * gap, 1, 0x1010, WORK);
        sample(fixture, round * gap, 7, 0x7000, 0);
        sample(fixture, round * gap, 2, 0x8000, SLEEP);
        sample(fixture, round * gap + lag, 3, 0x6000, UNPACK);
    }
}

/* Returns what the samples stand for. */
static SampleTimes expect(Fixture *fixture, uint64_t working, uint64_t waiting,
                          uint64_t in_runtime) {
    const Filter all = NO_FILTER;
    Samples samples;
    Profile profile;
    samples_init(&samples, fixture_survey(fixture));
    fixture_run(fixture, &samples.analysis);
    profile_init(&profile, &fixture->recording, &all, PROFILE_SAMPLES, WHOLE_STACKS);
    profile.samples = &samples;
    fixture_run(fixture, &profile.analysis);
    CHECK(profile.costs.total.count == working);
    CHECK(profile.waits.total.count == waiting);
    CHECK(overheads_of(&profile).in_runtime == in_runtime);
    profile_free(&profile);
    fixture_free(fixture);
    *fixture = (Fixture){0};
    return samples.rounds.times;
}

int main(void) {
    Fixture log = {0};
    subject("a call that no list knows rests on one address, while native and managed loops run");
    begin(&log);
    for (int round = 0; round < 40; round++) {
        sample(&log, round * 10 * MS, 1, 0x1010, WORK);
        sample(&log, round * 10 * MS, 2, 0x5000, READ);
        sample(&log, round * 10 * MS, 3, 0x6000 + round % 4 * 8, UNPACK);
    }
    expect(&log, 80, 40, 0);

    subject("one busy instruction, and nothing else that could use the CPU");
    begin(&log);
    for (int round = 0; round < 40; round++) {
        sample(&log, round * 10 * MS, 1, 0x6000, UNPACK);
        sample(&log, round * 10 * MS, 2, 0x7000, SLEEP);
    }
    expect(&log, 40, 40, 0);

    subject("beside a busy thread, 10 ms of CPU time in 10 ms leave none for a resting one");
    mixed_rounds(&log, 10 * MS, 0);
    SampleTimes times = expect(&log, 40, 120, 0);
    CHECK(times.cpu == 400 * MS && times.running == 400 * MS && !times.are_counted);

    subject("in 5 ms they take a second thread, which is not the one that sleeps");
    mixed_rounds(&log, 5 * MS, 0);
    times = expect(&log, 80, 80, 0);
    CHECK(cpu_time_of(&times, 40) == 200 * MS && times.running == 200 * MS);

    subject("a thread that answers late was queueing for a CPU");
    mixed_rounds(&log, 10 * MS, 4 * MS);
    expect(&log, 80, 80, 0);

    subject("one instruction, in rounds so far apart that the process is idle");
    begin(&log);
    for (int round = 0; round < 8; round++) sample(&log, round * 250 * MS, 1, 0x6000, READ);
    expect(&log, 0, 8, 0);

    subject("too few to tell by behaviour: known calls vote on their address");
    begin(&log);
    sample(&log, 0, 1, 0x7000, SLEEP);
    sample(&log, 1, 1, 0x7000, SLEEP);
    sample(&log, 2, 2, 0x7000, READ);
    sample(&log, 3, 2, 0x8000, READ);
    expect(&log, 1, 3, 0);

    subject("an address outside all compiled code, under a managed frame");
    begin(&log);
    sample(&log, 0, 1, 0x1010, WORK);
    sample(&log, 1, 1, 0x9000, WORK);
    expect(&log, 2, 0, 1);
    return finish("samples");
}
