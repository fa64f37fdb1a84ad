#include <errno.h>
#include <string.h>

#include "commands/record_files.h"
#include "commands/record_watch.h"
#include "commands/study.h"
#include "system/program.h"

#define DEFAULT_SIZE_LIMIT UINT64_C(4000000000)

enum { NS_PER_MS = 1000000 };

typedef struct Choices {
    Texts purposes, command;
    Recipe recipe;
    const char *output;
    uint64_t size_limit;
    bool only_prints;
} Choices;

static void add_purposes(const Usage *usage, Choices *choices) {
    for (size_t i = 0; i < choices->purposes.count; i++) {
        const char *name = choices->purposes.items[i];
        Purpose purpose = 0;
        while (purpose_name(purpose) && strcmp(purpose_name(purpose), name) != 0) purpose++;
        if (!purpose_name(purpose))
            fail_usage(usage, "--for takes cpu, waits, gc, alloc, leaks or exceptions, not '%s'",
                       name);
        choices->recipe.purposes |= PURPOSE_BIT(purpose);
    }
    if (choices->recipe.methods.count) choices->recipe.purposes |= PURPOSE_BIT(FOR_CALLS);
    if (!choices->recipe.purposes) choices->recipe.purposes = PURPOSE_BIT(FOR_OVERVIEW);
}

static void check_methods(const Usage *usage, const Texts *methods, const Mono *mono) {
    if (methods->count && mono->dialect == DIALECT_OLD) {
        warn_user("%s cannot choose methods, so it records all calls to a depth of 3", mono->name);
        return;
    }
    for (size_t i = 0; i < methods->count; i++) {
        const char *callspec = callspec_of(methods->items[i]);
        if (!callspec)
            fail_usage(usage,
                       "Mono cannot be told the name '%s'; --calls takes one such as Game:Frame, "
                       "and for a lambda, that of a method that it calls",
                       methods->items[i]);
        if (starts_with(callspec, "M::"))
            warn_user("every method named %s is recorded, of any class", callspec + strlen("M::"));
    }
}

static int print_options(const Choices *choices, const Mono *mono, const char *options) {
    const char *output = choices->output ? output_option(mono, NULL, choices->output) : "";
    if (!output) fail(EXIT_NO_ANSWER, "%s takes no path with a comma", mono->name);
    printf("%s%s%s\n", options, *output ? "," : "", output);
    if (mono->dialect != DIALECT_NEW) warn_user("these options are for %s", mono->name);
    if (recipe_takes_heapshots(&choices->recipe))
        warn_user("'mlpd snap' takes the heapshots; on a device, leave out =ondemand to get one at "
                  "each major collection");
    return EXIT_DONE;
}

static _Noreturn void fail_without_log(const Mono *mono, const char *program, const Watch *watch) {
    const char *cause = "the profiler's library is missing (on Debian, libmono-profiler)";
    if (watch->logs.list.count)
        cause = "the program ended before Mono wrote anything";
    else if (!mono->first_argument)
        cause = format_text("it is not a Mono program, or %s", cause);
    else if (watch->status)
        cause = format_text("Mono did not start the program, or %s", cause);
    fail(EXIT_NO_ANSWER, "%s exited with %d and wrote no log: %s", program, watch->status, cause);
}

static _Noreturn void fail_to_start(const char *program) {
    const char *cause = strerror(errno);
    bool is_assembly = ends_with(program, ".exe") && !starts_with(file_name_of(program), "mono");
    fail(EXIT_NO_ANSWER, "cannot run %s: %s%s", program, cause,
         is_assembly ? "; an assembly needs mono before it" : "");
}

/* Returns the id of its first process. */
static uint32_t start_recording(const Choices *choices, const Mono *mono, const char *options,
                                Watch *watch) {
    const char *program = choices->command.items[0], *path = system_find_program(program);
    if (!path) fail_to_start(program);
    refuse_second_profiler(mono, &choices->command);
    const char *folder = watch->logs.folder = make_log_folder(mono, choices->output);
    watch->size_limit = choices->size_limit != UINT64_MAX
                            ? choices->size_limit
                            : LESSER(DEFAULT_SIZE_LIMIT, system_free_space(folder) / 2);
    watch->takes_shots = recipe_takes_heapshots(&choices->recipe);
    watch->saves_samples = mono->dialect != DIALECT_OLD && strstr(options, ",sample");
    warn_user("recording up to %s with --profile=%s (for %s)", format_bytes(watch->size_limit).text,
              options, mono->name);
    warn_user("while it runs, Mono's profiler opens a port that the network can reach");
    pass_options(format_text("%s,%s", options, output_option(mono, folder, LIVE_LOG_NAME)));
    uint32_t pid = system_start_program(path, &choices->command);
    if (pid) return pid;
    int error = errno;
    system_remove(folder);
    errno = error;
    fail_to_start(program);
}

/* Mono 6 takes a second to exit, in which it takes no shot. */
static void warn_of_missing_shots(const LiveLog *log) {
    enum { EXIT_MS = 1500 };
    if (!log->shot_ms || log->shot_ms / 3 * 4 + EXIT_MS >= log->end_ms - log->begin_ms) return;
    warn_user("the last heapshot is from %s: at %s each, more would have taken too much time or "
              "room; a longer run gets more, and so does Ctrl-C",
              format_moment(log->shot_ms * NS_PER_MS).text,
              format_duration(log->schedule.pause_ns).text);
}

/* The time for which we suspended the program is none of its own. */
static void show_findings(Run *run, const Watch *watch, const LiveLog *log) {
    if (watch->held_ms > log->begin_ms && watch->held_ms < log->end_ms) {
        run->filter.range.to = (watch->held_ms - log->begin_ms) * NS_PER_MS;
        warn_user("the program was suspended to save its samples; --to %.3f leaves that time out",
                  (double)run->filter.range.to / 1e9);
    }
    if (!system_stop_requests()) warn_of_missing_shots(log);
    report_findings(run, NULL, true);
    run_finish(run);
}

int run_record(int count, char **words) {
    Run run = NEW_RUN;
    Choices choices = {.size_limit = UINT64_MAX};
    const Option options[] = {
        {"--for", "PURPOSE", OPTION_TEXTS, &choices.purposes,
         "cpu, waits, gc, alloc, leaks or exceptions; may be repeated"},
        {"--calls", "METHOD", OPTION_TEXTS, &choices.recipe.methods,
         "time each call of this method; may be repeated"},
        {"-o", "FILE", OPTION_TEXT, &choices.output, "save the log there, and not in a new file"},
        {"--size-limit", "SIZE", OPTION_BYTES, &choices.size_limit,
         "stop at this size; by default 4GB, or half the free space"},
        {"--print", NULL, OPTION_FLAG, &choices.only_prints, "only print the profiler's options"},
        {"-- COMMAND...", NULL, OPTION_COMMAND, &choices.command, "such as: mono App.exe"},
        {0}};
    const Usage usage = {
        "record",
        "Runs a Mono program under the profiler, saves the log, and shows its findings.\n"
        "By default it cheaply records pauses, samples, lock waits and heapshots.\n"
        "The exit status is the program's.\n",
        options};
    run_parse(&run, &usage, count, words);
    add_purposes(&usage, &choices);
    if (!choices.command.count && !choices.only_prints) fail_usage(&usage, "COMMAND is missing");
    Mono mono = find_mono(&choices.command);
    check_methods(&usage, &choices.recipe.methods, &mono);
    const char *profile = recipe_options(&choices.recipe, mono.dialect);
    if (choices.only_prints) return print_options(&choices, &mono, profile);

    Watch watch = {0};
    uint32_t pid = start_recording(&choices, &mono, profile, &watch);
    watch_program(&watch);
    const LiveLog *log = find_main_log(&watch.logs, pid);
    run.request.path = save_logs(&watch.logs, log, choices.output, &choices.command);
    if (!log) fail_without_log(&mono, choices.command.items[0], &watch);
    settle_exit_status(watch.status);
    show_findings(&run, &watch, log);
    return watch.status;
}
