#include "model/options.h"

#include <stdlib.h>
#include <string.h>

#include "model/recipes.h"

/* Options follow "log:" and are separated by commas. These return NULL when there are no more. */
static const char *first_option(const mlpd_header *header) {
    const char *colon = strchr(header->options.data, ':');
    return colon ? colon + 1 : NULL;
}

static const char *next_option(const char *option) {
    const char *comma = strchr(option, ',');
    return comma ? comma + 1 : NULL;
}

/* What follows PREFIX and NAME in the last option that has them, or NULL. */
static const char *find_option(const mlpd_header *header, const char *prefix, const char *name) {
    const char *found = NULL;
    for (const char *option = first_option(header); option; option = next_option(option)) {
        if (!starts_with(option, prefix) || !starts_with(option + strlen(prefix), name)) continue;
        const char *rest = option + strlen(prefix) + strlen(name);
        if (strchr("=,", *rest)) found = rest;
    }
    return found;
}

bool recording_has_option(const mlpd_header *header, const char *name) {
    return find_option(header, "", name) != NULL;
}

bool recording_negates_option(const mlpd_header *header, const char *name) {
    return find_option(header, "no", name) != NULL;
}

bool recording_option_is(const mlpd_header *header, const char *name, const char *value) {
    const char *rest = find_option(header, "", name);
    return rest && *rest == '=' && starts_with(rest + 1, value) &&
           strchr(",", rest[1 + strlen(value)]);
}

uint64_t recording_option_number(const mlpd_header *header, const char *name, uint64_t fallback) {
    const char *rest = find_option(header, "", name);
    return rest && *rest == '=' ? strtoull(rest + 1, NULL, 10) : fallback;
}

const char *recording_callspec(const mlpd_header *header) {
    const char *rest = find_option(header, "", "callspec");
    return rest && *rest == '=' ? rest + 1 : NULL;
}

bool has_dropped_callspec(const mlpd_header *header) {
    const char *callspec = recording_callspec(header);
    if (!callspec) return false;
    if (*callspec == '"')
        return !strchr("\"", callspec[1 + strspn(callspec + 1, CALLSPEC_LETTERS ":+-,")]);
    return !strchr(",", callspec[strspn(callspec, CALLSPEC_LETTERS ":+-")]);
}

bool has_rejected_heapshot_mode(const mlpd_header *header) {
    const char *rest = find_option(header, "", "heapshot");
    if (!rest || *rest != '=' || recording_option_is(header, "heapshot", "ondemand")) return false;
    const char *unit = rest + 1 + strspn(rest + 1, "0123456789");
    return strcspn(unit, ",") != 2 || !(starts_with(unit, "ms") || starts_with(unit, "gc"));
}

enum { DEFAULT_SAMPLE_RATE = 100 };

bool samples_by_wall_clock(const mlpd_header *header) {
    return recording_has_option(header, "sample-real") ||
           recording_has_option(header, "sampling-real");
}

uint64_t recording_frame_limit(const mlpd_header *header) {
    enum { MOST_FRAMES = 32 };
    uint64_t maxframes = recording_option_number(header, "maxframes", MOST_FRAMES);
    return maxframes < MOST_FRAMES ? maxframes : MOST_FRAMES;
}

/* The value is RATE, TYPE or TYPE/RATE. */
uint64_t sample_rate(const mlpd_header *header) {
    static const char *const names[] = {"sample-real", "sampling-real", "sample"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *rest = find_option(header, "", names[i]);
        if (!rest || *rest != '=') continue;
        size_t type = strcspn(rest, "/,");
        uint64_t rate = strtoull(rest + 1 + (rest[type] == '/' ? type : 0), NULL, 10);
        if (rate) return rate;
    }
    return header->format < 13 ? 0 : DEFAULT_SAMPLE_RATE;
}

uint64_t sample_interval(const mlpd_header *header) {
    uint64_t rate = sample_rate(header);
    return 1000000000 / (rate && rate < DEFAULT_SAMPLE_RATE ? rate : DEFAULT_SAMPLE_RATE);
}

uint64_t samples_if_running(const mlpd_header *header, uint64_t length) {
    return sample_rate(header) && !samples_by_wall_clock(header) ? length / sample_interval(header)
                                                                 : 0;
}
