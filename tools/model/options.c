#include "model/options.h"

#include <stdlib.h>
#include <string.h>

/* Options follow "log:" and are separated by commas. These return NULL when there are no more. */
static const char *first_option(const mlpd_header *header) {
    const char *colon = strchr(header->options.data, ':');
    return colon ? colon + 1 : NULL;
}

static const char *next_option(const char *option) {
    const char *comma = strchr(option, ',');
    return comma ? comma + 1 : NULL;
}

bool recording_has_option(const mlpd_header *header, const char *name) {
    size_t length = strlen(name);
    for (const char *option = first_option(header); option; option = next_option(option))
        if (strcspn(option, ",") == length && strncmp(option, name, length) == 0) return true;
    return false;
}

uint64_t recording_option_number(const mlpd_header *header, const char *name, uint64_t fallback) {
    size_t length = strlen(name);
    uint64_t number = fallback;
    for (const char *option = first_option(header); option; option = next_option(option))
        if (strncmp(option, name, length) == 0 && option[length] == '=')
            number = strtoull(option + length + 1, NULL, 10);
    return number;
}
