#include "reports/durations.h"

#include "model/tally.h"

enum { FIRST_BOUND = 10000, MOST_BOUNDS = 64 /* more than fit in 64 bits */ };

void out_durations(Out *out, const Durations *durations) {
    static const struct {
        const char *key;
        unsigned percent;
    } marks[] = {{"p50", 50}, {"p90", 90}, {"p99", 99}, {"max", 100}};
    const char *text = "";
    out_count(out, "count", NULL, durations->each.count);
    out_duration(out, "total", NULL, durations->total);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        uint64_t length = percentile(durations, marks[i].percent);
        out_optional(out, marks[i].key, NULL, durations->each.count, length, NULL);
        text = format_text("%s%s%s %s", text, i ? ", " : "", marks[i].key,
                           format_duration(length).text);
    }
    if (durations->each.count) out_words(out, NULL, "Length", text);
}

/* Rows end at 1, 2, 5, 10, 20 and so on, or only at powers of ten if that would be too many. */
static uint64_t next_bound(uint64_t bound, bool is_coarse) {
    uint64_t digit = bound;
    while (digit >= 10) digit /= 10;
    if (bound > UINT64_MAX / 10) return UINT64_MAX;
    if (is_coarse) return bound * 10;
    return digit == 2 ? bound / 2 * 5 : bound * 2;
}

void out_histogram(Out *out, const Durations *durations) {
    const uint64_t *each = durations->each.items;
    size_t passed = 0, all = durations->each.count;
    bool is_coarse = all && durations->longest / 500 > each[0];
    uint64_t bound = FIRST_BOUND;
    EACH_ROW (row, out, NULL, MOST_BOUNDS) {
        uint64_t count = 0, total = 0;
        if (passed == all) continue;
        if (row) bound = next_bound(bound, is_coarse);
        for (; passed < all && (each[passed] < bound || bound == UINT64_MAX); passed++, count++)
            total = add_capped(total, each[passed]);
        if (!passed) continue;
        out_duration(out, NULL, "Under", bound);
        out_count(out, NULL, "Count", count);
        out_value(out, "Total", count ? format_duration(total) : (Formatted){0});
        out_bar(out, count, all);
    }
}
