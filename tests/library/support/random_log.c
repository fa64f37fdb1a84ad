#include "random_log.h"

#include "check.h"

static void put(Bytes *log, uint64_t byte) {
    append_bytes(log, &(uint8_t){(uint8_t)byte}, 1);
}

/* Those over 7 bytes end a burst, so they are kept rare. */
static void put_varints(Bytes *log, const Recipe *recipe, size_t count) {
    for (; count > 0; count--) {
        size_t length = 1 + random_below(recipe->longest_varint);
        if (length > 7 && random_below(16)) length -= 7;
        while (--length) put(log, random_number() | 0x80);
        put(log, random_number() & 0x7f);
    }
}

static void put_list(Bytes *log, const Recipe *recipe, size_t count_factor, size_t item_varints) {
    size_t count = random_below(8) ? random_below(6) : random_below(recipe->longest_list + 1);
    if (count_factor == 2) count /= 2;
    encode(log, "u:%zu", count * count_factor);
    put_varints(log, recipe, count * item_varints);
}

static void put_head(Bytes *log, const Recipe *recipe, uint64_t tag, size_t varints) {
    put(log, tag);
    put_varints(log, recipe, varints);
}

static void put_cold_record(Bytes *log, const Recipe *recipe) {
    size_t choice = random_below(6), is_old = recipe->format <= 12;
    if (choice == 0) {
        put_head(log, recipe, 0x43, 4);
        encode(log, "%zu*61 00", random_below(40));
    } else if (choice == 1) {
        put_head(log, recipe, 0x84, 2 + is_old);
        put_list(log, recipe, 1, 1);
    } else if (choice == 2 && recipe->format >= 5) {
        put_head(log, recipe, 0x47, 1);
        encode(log, "13 03 s:-70000 26 05 f:0.1 02 06 01 t:text 00");
    } else if (choice == 3 && recipe->format >= 5) {
        put_head(log, recipe, 0x37, !is_old);
        encode(log, "02 10 t:one 03 00 00 13 u:0x8000 t:user t:two 05 00 00 26");
    } else if (choice == 4 && !is_old) {
        put_head(log, recipe, 0x0a, 1);
        put(log, 0);
    } else {
        put_head(log, recipe, 0x21, 2);
    }
}

/* A size that ends in a zero byte would be damage. */
static void put_allocation(Bytes *log, const Recipe *recipe, uint64_t tag) {
    put_head(log, recipe, tag, 4);
    if (!log->data[log->size - 1]) log->data[log->size - 1] = 8;
}

static void put_hot_record(Bytes *log, const Recipe *recipe, size_t choice) {
    size_t is_old = recipe->format <= 12;
    if (choice == 0) {
        put_allocation(log, recipe, 0x00);
    } else if (choice == 1) {
        put_allocation(log, recipe, 0x10);
        put_varints(log, recipe, is_old);
        put_list(log, recipe, 1, 1);
    } else if (choice == 2) {
        put_head(log, recipe, 0x26, 4 - is_old);
        if (recipe->format >= 16) put(log, random_below(64) ? random_below(2) : 0x80);
        put_list(log, recipe, 1, recipe->format >= 2 ? 2 : 1);
    } else if (choice == 3) {
        put_head(log, recipe, 0x31, 1);
        put_list(log, recipe, 2, 2);
    } else {
        put_head(log, recipe, 0x13 + 0x10 * random_below(3), 2);
    }
}

void append_random_log(Bytes *log, Recipe recipe) {
    encode(log, "header:%u:%u", recipe.format, recipe.pointer_size);
    for (size_t buffer = 0; buffer < recipe.buffers; buffer++) {
        unsigned long long bases[4];
        for (size_t i = 0; i < COUNT_OF(bases); i++) bases[i] = random_number() >> 8 * i;
        encode(log, "buffer:%zu:%llu:%llu:%llu:%llu", buffer % 3, bases[3], bases[0], bases[1],
               bases[2]);
        size_t choice = 0, run_length = (size_t)1 << random_below(9);
        for (size_t left = 1 + random_below(recipe.records); left > 0; left--) {
            if (!random_below(1 + run_length % recipe.records)) choice = random_below(6);
            if (random_below(4 + run_length * run_length % recipe.records))
                put_hot_record(log, &recipe, choice);
            else
                put_cold_record(log, &recipe);
        }
    }
    encode(log, "end");
}
