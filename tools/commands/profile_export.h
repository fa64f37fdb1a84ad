/* What the exports of a profile share: their options, and all but the writing. */
#ifndef COMMANDS_PROFILE_EXPORT_H
#define COMMANDS_PROFILE_EXPORT_H

#include "analysis/profile.h"

typedef struct ProfileExport {
    const char *command, *description; /* as in Usage */
    void (*write)(FILE *out, const Profile *profile);
} ProfileExport;

int export_profile(const ProfileExport *format, int count, char **words);

#endif
