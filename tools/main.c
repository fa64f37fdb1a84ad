/* The mlpd command: finds the subcommand and runs it. */
#include <string.h>

#include "commands/commands.h"
#include "base/readable.h"
#include "mlpd.h"
#include "system/file.h"
#include "base/map.h"
#include "system/messages.h"
#include "system/system.h"

typedef struct Command {
    const char *name;
    const char *format; /* the second word, for the exports; else NULL */
    int (*run)(int count, char **words);
    const char *summary;
} Command;

static const Command commands[] = {
    {"record", NULL, run_record, "start here: run a program, save its log, and show the findings"},
    {"report", NULL, run_report, "the findings of a log, or with -o a page to look at and send"},
    {"info", NULL, run_info, "what a log holds, and which questions it can answer"},
    {"dump", NULL, run_dump, "every event, as text or JSON"},
    {"gc", NULL, run_gc, "pauses, collections and heap size"},
    {"threads", NULL, run_threads, "what each thread did; locks and exceptions"},
    {"counters", NULL, run_counters, "the counters of the runtime and the program"},
    {"heap", NULL, run_heap, "who holds the memory in a heapshot, and what grew"},
    {"why", NULL, run_why, "the paths from the roots to a class or an object"},
    {"alloc", NULL, run_alloc, "what was allocated, by site and by class"},
    {"cpu", NULL, run_cpu, "methods by self and total cost"},
    {"slow", NULL, run_slow, "which calls of a method were slow, and why"},
    {"handles", NULL, run_handles, "GC handles, and the sites of those never freed"},
    {"jit", NULL, run_jit, "what was compiled and loaded, and when"},
    {"diff", NULL, run_diff, "what changed between two runs, given two logs"},
    {"snap", NULL, run_snap, "take a heapshot of the running program"},
    {"export", "trace", run_export_trace, "a timeline, for Perfetto"},
    {"export", "heapsnapshot", run_export_heapsnapshot, "a heapshot, for Chrome's DevTools"},
    {"export", "pprof", run_export_pprof, "allocations or CPU time, for pprof"},
    {"export", "folded", run_export_folded, "the same as folded stacks, for flame graphs"},
};

static void print_commands(FILE *out, const char *only_name) {
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (only_name && strcmp(only_name, command->name) != 0) continue;
        int width = fprintf(out, "  %s %s", command->name, command->format ? command->format : "");
        fprintf(out, "%*s%s\n", 24 - width, "", command->summary);
    }
}

static void print_help(FILE *out) {
    fputs("usage: mlpd COMMAND [OPTIONS] LOG\n\n"
          "Reads a log of Mono's profiler. LOG is a path, or - for standard input, plain or "
          "compressed.\n"
          "To make one: mlpd record -- mono App.exe\n\n",
          out);
    print_commands(out, NULL);
    fputs("\n'mlpd COMMAND --help' lists a command's options, and 'mlpd --version' the version.\n\n"
          "Exit status: 0 done, 1 no answer, 2 bad usage, 3 answered from a cut or damaged log,\n"
          "4 a limit set with a --max option was passed.\n",
          out);
}

static int is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static int dispatch(int count, char **words) {
    const char *second = count > 1 ? words[1] : "";
    int name_is_known = 0;
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (strcmp(words[0], command->name) != 0) continue;
        if (!command->format) return command->run(count - 1, words + 1);
        if (strcmp(second, command->format) == 0) return command->run(count - 2, words + 2);
        name_is_known = 1;
    }
    if (!name_is_known) fail(EXIT_USAGE, "unknown command '%s'; see 'mlpd --help'", words[0]);
    FILE *out = is_help(second) ? stdout : stderr;
    if (*second && out == stderr) warn_user("unknown format '%s'", second);
    fprintf(out, "usage: mlpd %s FORMAT [OPTIONS] LOG -o FILE\n\n", words[0]);
    print_commands(out, words[0]);
    return out == stdout ? EXIT_DONE : EXIT_USAGE;
}

int main(int argc, char **argv) {
    int status = EXIT_DONE;
    argv = system_start(&argc, argv);
    seed_hashes(system_random_seed());
    forget_learned_names();
    if (argc < 2) {
        print_help(stderr);
        status = EXIT_USAGE;
    } else if (is_help(argv[1])) {
        print_help(stdout);
    } else if (strcmp(argv[1], "--version") == 0) {
        printf("mlpd %d.%d.%d\n", MLPD_VERSION_MAJOR, MLPD_VERSION_MINOR, MLPD_VERSION_PATCH);
    } else {
        status = dispatch(argc - 1, argv + 1);
    }
    flush_standard_output();
    release_arena();
    return status;
}
