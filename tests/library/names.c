/* The name table: its rule for reused ids, its memory, and its worst cases. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/transcript.h"

static mlpd_status add_class(mlpd_names *names, uint64_t id, uint64_t time, const char *name) {
    mlpd_event event = {.kind = MLPD_CLASS_LOAD, .time = time};
    event.as.class_info = (mlpd_class_info){id, 0, {name, (uint32_t)strlen(name), 0}};
    return mlpd_names_add(names, &event);
}

static void check_each_kind(void) {
    Bytes log = {0};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    subject("each kind of name");
    encode(&log, "header:17 buffer:1:100 22 00 07 09 00 01 22 00 01 01 00 t:A 22 00 01 02 00 t:B "
                 "43 00 01 00 00 t:method 02 00 05 01 t:thread 02 00 04 03 t:domain "
                 "22 64 07 09 00 02 42 00 01 02 00 t:unloaded");
    mlpd_names_init(&names, NULL);
    mlpd_open_memory(&d, log.data, log.size, NULL);
    while (mlpd_next_event(&d, &e) == MLPD_OK) CHECK(mlpd_names_add(&names, &e) == MLPD_OK);
    mlpd_close(&d);
    free(log.data);
    check_text(mlpd_names_type(&names, 9, 199), "A");
    check_text(mlpd_names_type(&names, 9, 200), "B");
    check_text(mlpd_names_type(&names, 1, 0), "A");
    check_text(mlpd_names_method(&names, 1, 0), "method");
    check_text(mlpd_names_thread(&names, 1, UINT64_MAX), "thread");
    CHECK(!mlpd_names_class(&names, 9, 200) && !mlpd_names_thread(&names, 3, 200));
    CHECK(mlpd_names_class_of(&names, 9, 0) == 1 && mlpd_names_class_of(&names, 77, 0) == 77);
    mlpd_names_free(&names);
    CHECK(!mlpd_names_class(&names, 1, 0) && add_class(&names, 1, 0, "") == MLPD_OK);
    check_text(mlpd_names_class(&names, 1, 0), "");
    mlpd_names_free(&names);
}

/* Against a plain array, with each allocation refused in turn. */
static void check_random_definitions(size_t refuse_at) {
    enum { IDS = 40, TIMES = 30 };
    char defined[IDS][TIMES][12] = {{{0}}};
    Ledger ledger = {.refuse_at = refuse_at};
    mlpd_allocator allocator = ledger_allocator(&ledger);
    mlpd_names names;
    size_t refusals = 0;
    subject("random definitions, allocation %zu refused", refuse_at);
    mlpd_names_init(&names, &allocator);
    for (int i = 0; i < 400; i++) {
        size_t id = random_below(IDS - 1), time = random_below(TIMES);
        char name[12];
        snprintf(name, sizeof name, "%d", i);
        if (add_class(&names, id, time, name) == MLPD_NO_MEMORY)
            refusals++;
        else
            memcpy(defined[id][time], name, sizeof name);
    }
    for (size_t id = 0; id < IDS; id++) {
        const char *expected = NULL;
        for (size_t time = 0; time < TIMES; time++) {
            const char *name = mlpd_names_class(&names, id, time);
            if (*defined[id][time]) expected = defined[id][time];
            if (expected) check_text(name, expected);
            CHECK(!name == (id == IDS - 1));
        }
    }
    mlpd_names_free(&names);
    CHECK(refusals == (refuse_at > 0) && ledger.live == 0);
}

static void check_earliest_and_long_names(void) {
    static char long_name[100000];
    mlpd_names names;
    subject("a use before every definition");
    mlpd_names_init(&names, NULL);
    add_class(&names, 1, 30, "late");
    add_class(&names, 1, 10, memset(long_name, 'a', sizeof long_name - 1));
    add_class(&names, 1, 20, "middle");
    check_text(mlpd_names_class(&names, 1, 9), long_name);
    check_text(mlpd_names_class(&names, 1, 29), "middle");
    mlpd_names_free(&names);
}

/* Ids in steps that defeat hash tables and unbalanced trees; a step of 0 reuses one id. */
static void check_colliding_ids(uint64_t step) {
    enum { BITS = 15, COUNT = 1 << BITS };
    Ledger ledger = {0};
    mlpd_allocator allocator = ledger_allocator(&ledger);
    mlpd_names names;
    size_t wrong = 0;
    subject("ids in steps of %llx", (unsigned long long)step);
    mlpd_names_init(&names, &allocator);
    for (uint64_t i = 0; i < COUNT; i++) add_class(&names, i * step, i, i % 2 ? "odd" : "even");
    for (uint64_t i = 0; i < COUNT; i++)
        wrong += steps_to_class(&names, i * step, i) > 2 * BITS ||
                 *mlpd_names_class(&names, i * step, i) != (i % 2 ? 'o' : 'e');
    CHECK(wrong == 0 && ledger.peak < 64 * COUNT);
    mlpd_names_free(&names);
}

/* The class is named later in the file than its use, and the method later in time. */
static void check_attached(size_t window_size, size_t refuse_at) {
    Bytes log = {0};
    Ledger ledger = {.refuse_at = refuse_at};
    mlpd_allocator allocator = ledger_allocator(&ledger);
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    subject("an attached table, window %zu", window_size);
    encode(
        &log,
        "header:17 buffer:9:7 43 00 01 00 00 t:(wrapper%%20alloc)%%20A 43 00 01 00 00 3000*4d 00 "
        "buffer:1:5 10 00 08 00 10 02 02 s:-1 buffer:2:3 22 00 01 08 00 t:K 0a 09 00");
    mlpd_names_init(&names, &allocator);
    mlpd_open_fed(&d,
                  &(mlpd_options){.kinds = MLPD_KIND_BIT(MLPD_ALLOC), .window_size = window_size});
    CHECK(mlpd_names_attach(&names, &d) == MLPD_OK);
    mlpd_status status;
    for (size_t fed = 0; (status = mlpd_next_event(&d, &e)) == MLPD_AGAIN && fed < log.size;)
        fed += mlpd_feed(&d, log.data + fed, log.size - fed);
    if (CHECK(status == (refuse_at ? MLPD_NO_MEMORY : MLPD_OK)) && !refuse_at) {
        const uint64_t *frames = e.as.alloc.frames, unknown[] = {1, 99};
        check_text(mlpd_names_type(&names, e.as.alloc.type, e.time), "K");
        CHECK(e.as.alloc.frame_count == 2 && *mlpd_names_site(&names, frames, 2, e.time) == 'M');
        check_text(mlpd_names_site(&names, frames, 1, e.time), "(wrapper alloc) A");
        CHECK(!mlpd_names_site(&names, frames, 0, e.time) &&
              !mlpd_names_site(&names, unknown, 2, e.time));
    }
    mlpd_close(&d);
    CHECK(!mlpd_can_continue(mlpd_names_attach(&names, &d)));
    mlpd_names_free(&names);
    free(log.data);
}

int main(void) {
    for (size_t refuse_at = 0; refuse_at < 2; refuse_at++) {
        check_attached(0, refuse_at);
        check_attached(MLPD_MIN_WINDOW, refuse_at);
    }
    static const uint64_t steps[] = {0, 1, UINT64_MAX, 1ull << 48, 0xf1de83e19937733du};
    check_each_kind();
    for (size_t refuse_at = 0; refuse_at <= 4; refuse_at++) check_random_definitions(refuse_at);
    check_earliest_and_long_names();
    for (size_t i = 0; i < COUNT_OF(steps); i++) check_colliding_ids(steps[i]);
    return finish("names");
}
