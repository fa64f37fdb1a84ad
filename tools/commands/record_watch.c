#include "commands/record_watch.h"

#include "base/units.h"
#include "system/messages.h"
#include "system/program.h"

enum {
    LOOK_MS = 10,
    LOOKS_PER_MEASURING = 20, /* of all logs, of which a build can leave thousands */
    LATE_START_MS = 1000,     /* for a Mono that a script starts in the background as it ends */
    LAST_SHOT_MS = 60000,
    GRACE_MS = 5000 /* between one way to stop the program and the next */
};

/* Mono's dumper writes out its samples when it has had none for a second, so it has to wake from a
   hold before the sampler does. Where the sampler cannot be held for longer, that is chance. */
enum { HOLD_MS = 1100, AFTER_HOLD_MS = 300, MOST_HOLDS = 4 };
#define SAMPLER_THREAD "Profiler Sample" /* Linux keeps 15 characters of a name */

static void look(Watch *watch) {
    system_sleep_ms(LOOK_MS);
    system_program_has_ended(&watch->status);
    live_logs_update(&watch->logs, ++watch->looks % LOOKS_PER_MEASURING == 0);
}

static bool is_over_limit(const Watch *watch) {
    return watch->logs.size > watch->size_limit;
}

/* Waits for a condition, which may be NULL. Another request to stop cuts it short, and so do logs
   that grow a tenth beyond their limit. Returns false in those cases. */
static bool wait_for(Watch *watch, bool (*is_done)(const Watch *), uint64_t most_ms) {
    unsigned requests = system_stop_requests();
    uint64_t deadline_ms = system_clock_ms() + most_ms;
    while (system_clock_ms() < deadline_ms && !(is_done && is_done(watch))) {
        look(watch);
        if (system_stop_requests() != requests || watch->logs.size / 11 > watch->size_limit / 10)
            return false;
    }
    return true;
}

/* -- Stopping -- */

static bool has_all_shots(const Watch *watch) {
    for (size_t i = 0; i < watch->logs.list.count; i++)
        if (watch->logs.list.items[i]->awaits_shot) return false;
    return true;
}

static bool take_last_shots(Watch *watch) {
    for (size_t i = 0; i < watch->logs.list.count; i++) ask_for_shot(watch->logs.list.items[i]);
    return wait_for(watch, has_all_shots, LAST_SHOT_MS);
}

/* Suspends or resumes those that have written no sample since `samples` were counted. */
static bool hold_unsaved(const LiveLogs *logs, const uint64_t *samples, size_t count,
                         bool is_held) {
    bool has_any = false;
    for (size_t i = 0; i < count; i++) {
        const LiveLog *log = logs->list.items[i];
        if (log->is_running && (!is_held || log->samples == samples[i]))
            has_any |= system_hold_process(log->pid, is_held);
    }
    return has_any;
}

static void hold_samplers(const LiveLogs *logs, size_t count, bool is_held) {
    for (size_t i = 0; i < count; i++) {
        const LiveLog *log = logs->list.items[i];
        if (log->is_running) system_hold_threads(log->pid, SAMPLER_THREAD, is_held);
    }
}

static void save_samples(Watch *watch) {
    size_t count = watch->logs.list.count;
    uint64_t *samples = allocate(count, sizeof *samples), now_ms = system_clock_ms();
    for (size_t i = 0; i < count; i++) samples[i] = watch->logs.list.items[i]->samples;
    hold_samplers(&watch->logs, count, true);
    for (int i = 0; i < MOST_HOLDS && hold_unsaved(&watch->logs, samples, count, true); i++) {
        watch->held_ms = now_ms;
        bool may_go_on = wait_for(watch, NULL, HOLD_MS);
        hold_unsaved(&watch->logs, samples, count, false);
        if (!may_go_on || !wait_for(watch, NULL, AFTER_HOLD_MS)) break;
    }
    hold_samplers(&watch->logs, count, false);
}

static bool is_all_over(const Watch *watch) {
    (void)watch;
    return !system_program_has_processes();
}

static void end_program(Watch *watch, Firmness firmness) {
    for (; firmness < STOP_KILL && !is_all_over(watch); firmness++) {
        system_stop_program(firmness);
        wait_for(watch, is_all_over, GRACE_MS);
    }
    /* A process may start another while it is being killed. */
    for (uint64_t deadline_ms = system_clock_ms() + GRACE_MS;
         !is_all_over(watch) && system_clock_ms() < deadline_ms; look(watch))
        system_stop_program(STOP_KILL);
    look(watch);
}

static void stop_as_asked(Watch *watch) {
    warn_user("stopping the program once its log is saved; Ctrl-C again hurries that");
    bool may_go_on = !watch->takes_shots || take_last_shots(watch);
    if (may_go_on && watch->saves_samples) save_samples(watch);
    end_program(watch, STOP_AS_ASKED);
}

static void stop_at_limit(Watch *watch) {
    warn_user("stopping the program, since its logs have reached %s; --size-limit allows more",
              format_bytes(watch->size_limit).text);
    end_program(watch, STOP_TERMINATE);
    if (watch->status == EXIT_DONE) watch->status = EXIT_INCOMPLETE;
}

/* -- Running -- */

static void take_due_shots(Watch *watch) {
    uint64_t room = watch->size_limit - LESSER(watch->logs.size, watch->size_limit);
    for (size_t i = 0; i < watch->logs.list.count; i++)
        if (is_shot_due(watch->logs.list.items[i], room)) ask_for_shot(watch->logs.list.items[i]);
}

/* A Mono that outlives the command is still recorded. Other processes are left to themselves. */
static bool goes_on(Watch *watch, uint64_t *ended_ms, bool *has_told) {
    if (!system_program_has_ended(&watch->status)) return true;
    if (!*ended_ms) *ended_ms = system_clock_ms();
    if (system_clock_ms() - *ended_ms < LATE_START_MS) return system_program_has_processes();
    if (watch->logs.running && !*has_told)
        warn_user("the command has ended, but not each Mono that it started; Ctrl-C stops those");
    *has_told = true;
    return watch->logs.running > 0;
}

void watch_program(Watch *watch) {
    uint64_t ended_ms = 0;
    bool has_told = false;
    while (goes_on(watch, &ended_ms, &has_told)) {
        look(watch);
        if (is_over_limit(watch) || system_stop_requests()) {
            (is_over_limit(watch) ? stop_at_limit : stop_as_asked)(watch);
            break;
        }
        if (watch->takes_shots) take_due_shots(watch);
    }
    live_logs_update(&watch->logs, true);
    system_release_program();
}
