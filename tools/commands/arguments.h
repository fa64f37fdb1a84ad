/* A command's line, described by a table that also yields its --help. */
#ifndef COMMANDS_ARGUMENTS_H
#define COMMANDS_ARGUMENTS_H

#include "input/input.h"
#include "model/filter.h"
#include "model/gate.h"
#include "system/messages.h"

/* What an option takes, and so what its target is. A target keeps its value if the option is not
   given. Numbers never reach UINT64_MAX, so that can stand for "not given". */
typedef enum OptionType {
    OPTION_FLAG,         /* bool */
    OPTION_TEXT,         /* const char * */
    OPTION_TEXTS,        /* Texts; may be repeated */
    OPTION_COUNT,        /* uint64_t, from 1 */
    OPTION_TWO_TEXTS,    /* const char *[2], from two words */
    OPTION_BYTES,        /* uint64_t; the number may end in kB, MB, GB, KiB, MiB or GiB */
    OPTION_SECONDS,      /* uint64_t nanoseconds; the number may end in ns, us, ms or s */
    OPTION_MILLISECONDS, /* the same, but a bare number is in milliseconds */
    OPTION_BYTES_LIMIT,  /* Limit; as OPTION_BYTES, or a share such as 2.5% */
    OPTION_TIME_LIMIT,   /* Limit; as OPTION_MILLISECONDS, or a share */
    /* const char *; a required word before LOG, named by `name`. One whose target is the request's
       path stands for LOG. */
    OPTION_OPERAND,
    OPTION_COMMAND /* Texts; the first word that is no option, and all after it, in place of LOG */
} OptionType;

typedef struct Option {
    const char *name;       /* such as "--top" or "-o"; NULL ends the table */
    const char *value_name; /* such as "N", or NULL */
    OptionType type;
    void *target;
    const char *help;
} Option;

typedef struct Usage {
    const char *command;     /* such as "gc" or "export trace" */
    const char *description; /* for --help: whole lines */
    const Option *options;
} Usage;

/* Parses the words after the command's name, in any order. LOG and the options about it go into
   `request`. Exits after --help, and on bad usage. */
void parse_arguments(const Usage *usage, int count, char **words, LogRequest *request);

_Noreturn void fail_usage(const Usage *usage, const char *format, ...) PRINTF_LIKE(2);

/* clang-format off */
#define JSON_OPTION(flag) {"--json", NULL, OPTION_FLAG, flag, "print JSON instead of text"}
#define TIME_RANGE_OPTIONS(range)                                                                  \
    {"--from", "SECONDS", OPTION_SECONDS, &(range)->from, "begin this long after the log's start"}, \
    {"--to", "SECONDS", OPTION_SECONDS, &(range)->to, "end this long after the log's start"}
#define OUTPUT_OPTION(path) {"-o", "FILE", OPTION_TEXT, path, "where to write it; - for standard output"}
#define TOP_OPTION(top) {"--top", "N", OPTION_COUNT, top, "rows in each table; 10 by default"}

/* The parts of a Filter. A command offers each that has a meaning for it. */
#define THREAD_OPTION(filter)                                                                      \
    {"--thread", "NAME|ID", OPTION_TEXTS, &(filter)->threads, "only this thread; may be repeated"}
#define MATCH_OPTION(filter, help) {"--match", "TEXT", OPTION_TEXTS, &(filter)->matches, help}
#define STACKS_OPTION(filter)                                                                      \
    {"--stacks", NULL, OPTION_FLAG, &(filter)->shows_stacks, "show whole stacks, not only sites"}
#define BY_COUNT_OPTION(filter)                                                                    \
    {"--by-count", NULL, OPTION_FLAG, &(filter)->by_count, "rank by how many, not by how much"}
/* clang-format on */

#endif
