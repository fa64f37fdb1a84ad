/* Layouts and values that no recording has. Expected numbers are in hex; see digest.h. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/transcript.h"

/* A buffer at time 0x100, with pointer base 0x1000, objects from 0x2000 and method base 0x3000.
   The empty buffers after a script give bursts the bytes that they read ahead. */
#define IN(format, records) "header:" #format " buffer:1:0x100:0x1000:0x400:0x3000 " records SLACK
#define SLACK " 2*buffer:1:0"
#define TOP "0xffffffffffffffff"

static void check_each_varint_length(void) {
    char script[256], expected[128];
    for (unsigned bits = 0; bits < 64; bits++) {
        unsigned long long power = 1ull << bits;
        snprintf(script, sizeof script,
                 "header:17 buffer:1:0 23 u:%llu s:%llu buffer:1:0 13 u:%llu s:%llu" SLACK, power,
                 power, power - 1, 0 - power);
        snprintf(expected, sizeof expected, "method_enter %llx %llx; method_leave %llx %llx", power,
                 power, power - 1, 0 - power);
        expect(script, expected);
    }
}

static void check_wide_numbers(void) {
    expect(IN(17, "23 u:-16 s:-1 33 9*80 00 9*ff 7f"),
           "method_enter f0 2fff; method_unwind f0 2ffe");
    expect(IN(14, "21 00 u:-0x80000000"), "gc_resize 100 80000000");
    expect(IN(15, "21 00 u:" TOP), "gc_resize 100 ffffffffffffffff");
    expect(IN(17, "00 01 s:-1 s:2 u:-8 00 01 00 00 u:0x100000018"),
           "alloc 101 2010 fff fffffff8 [ ]; alloc 102 2000 1000 18 [ ]");
    expect(IN(17, "26 00 00 00 10 81 02 u:0x100000008 01 u:0xffffffff s:-1"),
           "heap_object 100 +10 2000 1000 10 81 [ 8 2008 100000007 1ff8 ]");
    expect(IN(10, "29 01 u:-2 03 04 05"), "coverage_statement 100 1 fffffffffffffffe 3 4 5");
}

static void check_32_bit_wrap(void) {
    expect("header:17:4 buffer:1:0:0xfffffff0:0x1ffffffe:0xfffffff8 10 00 s:0x20 s:3 08 02 s:16 "
           "s:-24 23 00 s:0x7fffffff 31 00 02 s:2 s:1 26 00 s:4 s:17 08 00 01 04 s:5" SLACK,
           "alloc 0 +1 8 10 8 [ fffffff0 8 ]; method_enter 0 7fffffef; gc_moves 0 [ 0 fffffff8 ]; "
           "heap_object 0 +10 10 1 8 0 [ 4 18 ]");
    expect("header:13:4 buffer:1:0:0x1000 27 00 s:-4096 01 02 t:so",
           "native_binary 0 fffff000 1 2 'so'");
}

static void check_counters(void) {
    expect(IN(17, "47 01 01 06 01 t:on 02 06 00 03 06 01 t: 00"),
           "counter 101 +400 1 6 0 'on'; counter 101 2 6 0 ''; counter 101 +400 3 6 0 ''");
    expect(IN(12, "47 u:900 01 01 u:0xffffffff 02 04 u:" TOP " 03 07 s:-2 04 05 f:1.5 00"),
           "counter 100 +400 1 1 ffffffff ''; counter 100 +400 2 4 ffffffffffffffff ''; "
           "counter 100 +400 3 7 fffffffffffffffe ''; counter 100 +400 4 5 3ff8000000000000 ''");
    expect(IN(17, "37 00 00 47 00 00 37 02 01 u:0x8000 t:A t:b 06 u:0x1000000 u:0x40000000 09"),
           "counter_info 102 +300 9 8000 6 1 4 'A' 'b'");
    expect(IN(14, "37 00 01 u:0x200 t:b 03 00 00 09"), "counter_info 100 9 200 3 0 0 '' 'b'");
}

static void check_rare_records(void) {
    expect(IN(16, "1a 01 t:id"), "aot_id 101 'id'");
    expect(IN(17, "0b 01 05 u:4096"), "file_io 101 5 1000");
    expect(IN(13, "42 00 01 01 02 t:C"), "class_unload 100 1001 1002 'C'");
    expect(IN(11, "42 00 01 01 02 00 t:C"), "class_unload 100 1001 1002 'C'");
    expect(IN(17, "42 00 02 01 t:I 22 00 02 01 t:I t:"),
           "image_unload 100 1001 'I' ''; image_load 100 +4 1001 'I' ''");
    expect(IN(15, "27 00 01 02 03 t:so"), "native_binary 100 1001 2 3 'so'");
    expect(IN(15, "39 01 t:A t:C 03 02 01"), "coverage_class 101 'A' 'C' 3 2 1");
    expect(IN(13, "35 00 01"), "monitor 100 3 2008 [ ]");
    expect(IN(1, "26 01 02 10 02 03 04"), "heap_object 100 2008 1002 10 0 [ 0 2018 0 2020 ]");
    expect(IN(6, "07 01 u:0x900 02 01 02 02 01 00 05 01 00 06 06 01"),
           "sample 900 +1 0 [ 1001 1002 ] [ 3001 3002 ]; heap_begin 101");
    expect(IN(12, "36 02 00 01 u:0x402 07 02 09 00"),
           "heap_roots 100 [ 2008 0 404 7 ] [ 2010 0 9 0 ]");
    expect(IN(15, "36 00 01 00 01 02 00 22 00 07 01 02 03 36 00 01 01 02"),
           "heap_roots 100 [ 2008 0 2 0 ]; vtable_load 100 1001 1002 1003; "
           "heap_roots 100 +20 [ 2010 1001 0 0 ]");
}

static void check_unknown_values(void) {
    expect(IN(17, "11 00 c8 09 0a 00 07 05 00 09 01"),
           "gc 100 c8 9; sync_point 100 7; monitor 100 9 2008 [ ]");
    expect(IN(17, "51 00 04 01 14 00 03 00 00 00 46 00 00 08 63 00 t:"),
           "handle_destroy 100 4 1 0 [ ]; clause 100 +8 3 0 3000 2000; "
           "root_register 100 1000 8 63 1000 ''");
    expect(IN(13, "18 00 00 00 01 18 00 06 00 01 t:T 18 00 40 00 01"),
           "code_buffer 100 100 1000 1 ''; code_buffer 100 +80 5 1000 1 'T'; "
           "code_buffer 100 40 1000 1 ''");
}

static void check_words(const char *(*name_of)(uint32_t), const char *expected) {
    char words[256];
    size_t used = 0;
    for (uint32_t value = 0; value < 255; value++)
        if (name_of(value))
            used += (size_t)snprintf(words + used, sizeof words - used, "%u%s ", (unsigned)value,
                                     name_of(value));
    check_text(words, expected);
    CHECK(!name_of(UINT32_MAX));
}

static void check_all_words(void) {
    subject("words");
    check_words(mlpd_phase_name, "0begin 1mark_begin 2mark_end 3reclaim_begin 4reclaim_end 5end "
                                 "6pre_stop_world 7post_stop_world 8pre_start_world "
                                 "9post_start_world 10pre_stop_world_locked "
                                 "11post_start_world_unlocked ");
    check_words(mlpd_handle_type_name, "0weak 1weak_track_resurrection 2normal 3pinned ");
    check_words(mlpd_clause_type_name, "0catch 1filter 2finally 4fault ");
    check_words(mlpd_action_name, "1contention 2done 3fail ");
    check_words(mlpd_source_name, "0external 1stack 2finalizer_queue 3static 4thread_static "
                                  "5context_static 6gc_handle 7jit 8threading 9app_domain "
                                  "10reflection 11marshal 12thread_pool 13debugger 14handle "
                                  "15ephemeron 16toggleref ");
    check_words(mlpd_buffer_type_name, "0method 1method_trampoline 2unbox_trampoline "
                                       "3imt_trampoline 4generics_trampoline 5specific_trampoline "
                                       "6helper 7monitor 8delegate_invoke 9exception_handling ");
    check_words(mlpd_value_type_name,
                "0int32 1uint32 2word 3int64 4uint64 5double 6string 7interval ");
    check_words(mlpd_unit_name, "0raw 1bytes 2time 3count 4percentage ");
    check_words(mlpd_variance_name, "1monotonic 2constant 4variable ");
    check_words(mlpd_reason_name, "0periodic 1world_stop 2world_start ");
    check_text(mlpd_buffer_type_name(MLPD_BUFFER_TYPE_UNKNOWN), "unknown");
    check_text(mlpd_kind_name(MLPD_COVERAGE_STATEMENT), "coverage_statement");
    CHECK(!mlpd_kind_name(0) && !mlpd_kind_name(MLPD_FILE_IO + 1));
    check_text(mlpd_kind_name(MLPD_FILE_IO), "file_io");
    check_words(mlpd_operation_name, "5read 7write ");
    check_words(mlpd_cause_name, "0gc 1heapshot 2exit ");
}

static void check_longest_lists(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e;
    subject("the longest lists");
    encode(&log, IN(17, "07 00 00 u:4096 4096*01 u:4096 4096*01 36 00 u:4096 8190*01 02 03"));
    mlpd_open_memory(&d, log.data, log.size, NULL);
    CHECK(mlpd_next_event(&d, &e) == MLPD_OK && e.as.sample.ip_count == 4096 &&
          e.as.sample.ips[4095] == 0x1001 && e.as.sample.frames[4095] == 0x4000);
    CHECK(mlpd_next_event(&d, &e) == MLPD_OK && e.as.heap_roots.root_count == 4096 &&
          e.as.heap_roots.roots[4095].slot == 0x1002 &&
          e.as.heap_roots.roots[4095].object == 0x2018);
    mlpd_close(&d);
    free(log.data);
}

#define FORTY "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'"

static void check_cut_strings(Mode mode) {
    expect_in(mode, IN(17, "06 01 43 01 01 02 03 9000*61 00 13 01 00"),
              "heap_begin 101; method_jit 102 3001 1002 3 " FORTY "...; method_leave 103 3001");
    expect_in(mode, IN(15, "19 00 3000*61 00 3000*61 00 3000*61 00 3000*61 00 3000*61 00 01 02 03"),
              "coverage_method 100 " FORTY "... " FORTY "... " FORTY "... " FORTY "... " FORTY
              "... 1 2 3");
    expect_in(mode, IN(17, "47 00 01 06 01 5000*61 00 02 00 05 00"),
              "counter 100 +400 1 6 0 " FORTY "...; counter 100 +400 2 0 5 ''");
    expect_in(mode, IN(17, "1a 00 2045*61 00"), "aot_id 100 " FORTY);
    expect_in(mode, IN(17, "1a 00 2046*61 00"), "aot_id 100 " FORTY "...");
    expect_in(mode, IN(17, "1a 00 5000*61 buffer:1:7 06 00"),
              "an event runs past the end of its buffer @114; heap_begin 7");
    mode.kinds = MLPD_KIND_BIT(MLPD_HEAP_END);
    expect_in(mode, IN(17, "1a 01 5000*61 00 16 01"), "heap_end 102");
}

int main(void) {
    check_each_varint_length();
    check_wide_numbers();
    check_32_bit_wrap();
    check_counters();
    check_rare_records();
    check_unknown_values();
    check_all_words();
    check_longest_lists();
    for (size_t i = 0; i < 4; i++)
        check_cut_strings((Mode){
            .chunk = i % 2 ? 1 : 5000, .window = MLPD_MIN_WINDOW, .in_time = i / 2, .max_held = 1});
    return finish("layouts");
}
