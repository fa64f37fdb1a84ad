#include "base/units.h"

#include <inttypes.h>
#include <stdio.h>

static Formatted with_unit(double value, double divisor, int decimals, const char *unit) {
    Formatted result = {.value = value};
    snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value / divisor, unit);
    return result;
}

Formatted format_count(uint64_t count) {
    Formatted result = {.value = (double)count};
    char digits[24], *out = result.text;
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    for (int i = 0; i <= length; i++) {
        if (i > 0 && i < length && (length - i) % 3 == 0) *out++ = ',';
        *out++ = digits[i];
    }
    return result;
}

Formatted format_bytes(uint64_t bytes) {
    static const char *const units[] = {" B", " kB", " MB", " GB", " TB", " PB", " EB"};
    double value = (double)bytes, divisor = 1;
    int unit = 0;
    for (; value / divisor >= 999.95 && unit < 6; unit++) divisor *= 1000;
    return with_unit(value, divisor, unit ? 1 : 0, units[unit]);
}

Formatted format_duration(uint64_t nanoseconds) {
    double value = (double)nanoseconds;
    if (nanoseconds < 1000) return with_unit(value, 1, 0, " ns");
    if (nanoseconds < 999950) return with_unit(value, 1e3, 1, " us");
    if (nanoseconds < 10000000000u) return with_unit(value, 1e6, 1, " ms");
    return with_unit(value, 1e9, 2, " s");
}

Formatted format_moment(uint64_t nanoseconds) {
    return with_unit((double)nanoseconds, 1e9, 3, " s");
}

Formatted format_share(uint64_t part, uint64_t whole) {
    return with_unit(whole ? 100.0 * (double)part / (double)whole : 0, 1, 1, "%");
}

Formatted format_change(int64_t change, Formatted (*format)(uint64_t)) {
    Formatted size = format(change < 0 ? 0 - (uint64_t)change : (uint64_t)change);
    Formatted result = {.value = (double)change};
    snprintf(result.text, sizeof result.text, "%s%.30s",
             change < 0 ? "-"
             : change   ? "+"
                        : "",
             size.text);
    return result;
}

Formatted format_address(uint64_t address) {
    Formatted result = {"0x", (double)address};
    int digits = 1; /* by hand, since a dump prints hundreds of millions of these */
    while (digits < 16 && address >> 4 * digits) digits++;
    for (; digits > 0; digits--, address >>= 4)
        result.text[1 + digits] = "0123456789abcdef"[address & 15];
    return result;
}
