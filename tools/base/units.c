#include "base/units.h"

#include <inttypes.h>
#include <stdio.h>

static Formatted with_unit(double value, int decimals, const char *unit) {
    Formatted result;
    snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value, unit);
    return result;
}

Formatted format_count(uint64_t count) {
    Formatted result;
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
    double value = (double)bytes;
    int unit = 0;
    for (; value >= 999.95 && unit < 6; unit++) value /= 1000;
    return with_unit(value, unit ? 1 : 0, units[unit]);
}

Formatted format_duration(uint64_t nanoseconds) {
    double value = (double)nanoseconds;
    if (nanoseconds < 1000) return with_unit(value, 0, " ns");
    if (nanoseconds < 999950) return with_unit(value / 1e3, 1, " us");
    if (nanoseconds < 10000000000u) return with_unit(value / 1e6, 1, " ms");
    return with_unit(value / 1e9, 2, " s");
}

Formatted format_moment(uint64_t nanoseconds) {
    return with_unit((double)nanoseconds / 1e9, 3, " s");
}

Formatted format_share(uint64_t part, uint64_t whole) {
    return with_unit(whole ? 100.0 * (double)part / (double)whole : 0, 1, "%");
}

Formatted format_address(uint64_t address) {
    Formatted result = {"0x"};
    int digits = 1; /* by hand, since a dump prints hundreds of millions of these */
    while (digits < 16 && address >> 4 * digits) digits++;
    for (; digits > 0; digits--, address >>= 4)
        result.text[1 + digits] = "0123456789abcdef"[address & 15];
    return result;
}
