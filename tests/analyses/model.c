/* Threads, percentiles, assemblies, the steady clock, and names that have to fit. */
#include "formats/short_names.h"
#include "input/clock.h"
#include "model/durations.h"
#include "support/fixture.h"

/* A thread logs a little before its start and after its end. */
static void test_reused_thread_id(void) {
    Fixture fixture = {0};
    encode(&fixture.log, "header:17 buffer:1:100 02 u:0 05 s:1 t:first 42 u:100 05 s:1 "
                         "buffer:1:1000 22 u:0 05 s:1 02 u:5 05 s:1 t:second");
    const ThreadTable *threads = &fixture_survey(&fixture)->threads;
    CHECK(threads->threads.count == 2);
    check_text(thread_name_at(threads, 1, 0), "first");
    check_text(thread_name_at(threads, 1, 599), "first");
    check_text(thread_name_at(threads, 1, 601), "second");
    CHECK(thread_table_find(threads, 2, 500) == NULL);
    fixture_free(&fixture);
}

static void test_percentiles(void) {
    Durations durations = {0};
    for (uint64_t i = 6; i > 0; i--) durations_add(&durations, 10 * i);
    durations_finish(&durations);
    CHECK(durations.total == 210 && durations.longest == 60);
    CHECK(percentile(&durations, 50) == 30);
    CHECK(percentile(&durations, 51) == 40);
    CHECK(percentile(&durations, 90) == 60); /* rank 5.4 is the sixth, not the fifth */
    release(durations.each.items);
}

static void test_assemblies(void) {
    Fixture fixture = {0};
    encode(
        &fixture.log,
        "header:15 buffer:1:0 22 u:0 01 s:10 s:1 t:Mono.CSharp.Driver 22 u:0 02 s:1 t:/bin/mcs.exe "
        "22 u:0 02 s:2 t:C:\\lib\\System.Core.dll 22 u:0 01 s:11 s:2 t:Set`1");
    const Assemblies *assemblies = &fixture_survey(&fixture)->assemblies;
    check_text(assembly_of(assemblies, "Mono.CSharp.Driver/Nested:Run ()")->name, "mcs");
    check_text(assembly_of(assemblies, "(wrapper alloc) Set`1<int>:Add (int)")->name,
               "System.Core");
    CHECK(!is_in_library(assemblies, "Mono.CSharp.Driver:Main (string[])"));
    CHECK(is_in_library(assemblies, "Set`1<int>:Add (int)"));
    CHECK(is_in_library(assemblies, "string:Concat (string,string)"));
    CHECK(!is_in_library(assemblies, "Systematic:Run ()"));
    fixture_free(&fixture);
}

/* Windows' reading for a counter of 10 MHz. */
static uint64_t windows_reading(uint64_t ticks) {
    return (uint64_t)((int64_t)(ticks * 1000000000u) / 10000000);
}

static void test_clock(void) {
    const uint64_t second = 10000000; /* in ticks */
    for (uint64_t start = 0; start < 2000 * second; start += 230 * second) {
        Clock clock;
        clock_start(&clock, windows_reading(start), true);
        uint64_t origin = clock_steady(&clock, windows_reading(start));
        for (uint64_t step = 0; step < 1000; step++) {
            uint64_t ticks = step * 5 * second + (step % 2 ? 0 : 7 * second); /* some come late */
            uint64_t elapsed = clock_steady(&clock, windows_reading(start + ticks)) - origin;
            CHECK(elapsed + 10 > 100 * ticks && elapsed < 100 * ticks + 10);
        }
    }
}

static void check_shortened(size_t width, const char *expected) {
    char *text = shorten_name("System.Linq.Set`1<Game.Enemy>:.ctor (System.String)", width);
    check_text(text, expected);
    release(text);
}

static void test_short_names(void) {
    check_shortened(51, "System.Linq.Set`1<Game.Enemy>:.ctor (System.String)");
    check_shortened(50, "System.Linq.Set`1<Enemy>:.ctor (String)");
    check_shortened(38, "System.Linq.Set`1<…>:.ctor (…)");
    check_shortened(20, "Set`1<…>:.ctor (…)");
    check_shortened(9, "Set`… (…)");
}

int main(void) {
    test_reused_thread_id();
    test_percentiles();
    test_assemblies();
    test_clock();
    test_short_names();
    return finish("model");
}
