/* Which Mono a command will run, and how that is given the profiler's options. */
#ifndef COMMANDS_RECORD_MONO_H
#define COMMANDS_RECORD_MONO_H

#include "model/recipes.h"

typedef struct Mono {
    const char *name; /* such as "Mono 6.8" */
    Dialect dialect;
    bool is_the_command;
} Mono;

/* The command, which may be empty, if it is a Mono; else the one beside it, or the one on PATH. If
   there is none, the newest is assumed. */
Mono find_mono(const Texts *command);

/* Exits if the command or the environment already starts the profiler: one log would be lost. */
void refuse_second_profiler(const Mono *mono, const Texts *command);

/* The option that names a log, or NULL if this Mono cannot be told that path. */
const char *output_option(const Mono *mono, const char *folder, const char *name);

/* Makes every Mono that we start, and that those start, use these options. */
void pass_options(const char *options);

#endif
