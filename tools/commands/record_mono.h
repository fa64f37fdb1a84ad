/* Which Mono a command will run, and how that is given the profiler's options. */
#ifndef COMMANDS_RECORD_MONO_H
#define COMMANDS_RECORD_MONO_H

#include "model/recipes.h"

typedef struct Mono {
    const char *name; /* such as "Mono 6.8" */
    Dialect dialect;
    size_t first_argument; /* where its own arguments start in the command; 0 if that names none */
} Mono;

/* The first Mono that the command names, as in `timeout 9 mono App.exe`; else the one beside the
   command, which may be empty, or the one on PATH. If there is none, the newest is assumed. */
Mono find_mono(const Texts *command);

/* Exits if the command or the environment already starts the profiler: one log would be lost. */
void refuse_second_profiler(const Mono *mono, const Texts *command);

/* The option that names a log, or NULL if this Mono cannot be told that path. */
const char *output_option(const Mono *mono, const char *folder, const char *name);

/* Makes every Mono that we start, and that those start, use these options. */
void pass_options(const char *options);

#endif
