#include "analysis/idle_samples.h"

#include <string.h>

#include "model/labels.h"

typedef enum Evidence { NO_EVIDENCE, SEEMS_BUSY, IS_BLOCKED } Evidence;

/* Each is the start of a name, since the endings differ between releases. */
static bool is_blocking_call(const char *method) {
    static const char wrapper[] = "(wrapper managed-to-native) ";
    static const char *const calls[] = {"System.Threading.Thread:Sleep",
                                        "System.Threading.Thread:Join",
                                        "System.Threading.WaitHandle:Wait",
                                        "System.Threading.WaitHandle:SignalAndWait",
                                        "System.Threading.Monitor:Monitor_wait",
                                        "System.Threading.Monitor:Monitor_try_enter",
                                        "System.Threading.Monitor:try_enter",
                                        "System.Threading.Monitor:Enter",
                                        "object:__icall_wrapper_mono_monitor_enter",
                                        "System.GC:WaitForPendingFinalizers",
                                        "System.Diagnostics.Process:WaitForExit",
                                        "System.Net.Sockets.Socket:Accept",
                                        "System.Net.Sockets.Socket:Poll",
                                        "System.Net.Sockets.Socket:Select"};
    if (!method || !starts_with(method, wrapper)) return false;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (starts_with(method + sizeof wrapper - 1, calls[i])) return true;
    return false;
}

/* Each is the end of a name, since C libraries add prefixes of their own. */
static bool is_blocking_function(const char *name) {
    static const char *const endings[] = {
        "cond_wait",    "cond_timedwait", "sem_wait",    "sem_timedwait", "futex_wait",
        "nanosleep",    "epoll_wait",     "epoll_pwait", " poll",         " __poll",
        " select",      " __select",      "kevent",      "psynch_cvwait", "semaphore_wait_trap",
        "mach_msg_trap"};
    if (!starts_with(name, NATIVE_CODE_TEXT)) return false;
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i]);
        if (length >= ending && strcmp(name + length - ending, endings[i]) == 0) return true;
    }
    return false;
}

const Thread *sampled_thread(const ThreadTable *threads, const mlpd_event *sample) {
    uint64_t id = sample->as.sample.sampled_thread;
    return id ? thread_table_find(threads, id, sample->time) : NULL;
}

static Evidence evidence_of(const IdleSamples *idle, const mlpd_event *event) {
    const mlpd_sample *sample = &event->as.sample;
    if (sample->ip_count &&
        is_blocking_function(code_map_name(idle->code, sample->ips[0], event->time)))
        return IS_BLOCKED;
    if (sample->frame_count) {
        const char *method = mlpd_names_method(idle->names, sample->frames[0], event->time);
        return is_blocking_call(method) ? IS_BLOCKED : SEEMS_BUSY;
    }
    const Thread *thread = sampled_thread(idle->threads, event);
    return thread && strcmp(thread_label(thread), "Finalizer") == 0 ? IS_BLOCKED : NO_EVIDENCE;
}

void idle_samples_learn(IdleSamples *idle, const mlpd_event *sample) {
    Evidence evidence = evidence_of(idle, sample);
    if (evidence == NO_EVIDENCE || !sample->as.sample.ip_count) return;
    Map *votes = evidence == IS_BLOCKED ? &idle->idle_votes : &idle->busy_votes;
    ++*map_insert(votes, sample->as.sample.ips[0]);
}

static uint64_t votes_at(const Map *votes, uint64_t address) {
    const uint64_t *count = map_find(votes, address);
    return count ? *count : 0;
}

bool is_idle_sample(const IdleSamples *idle, const mlpd_event *sample) {
    if (evidence_of(idle, sample) == IS_BLOCKED) return true;
    if (!sample->as.sample.ip_count) return false;
    uint64_t address = sample->as.sample.ips[0];
    return votes_at(&idle->idle_votes, address) > votes_at(&idle->busy_votes, address);
}

void idle_samples_free(IdleSamples *idle) {
    map_free(&idle->idle_votes);
    map_free(&idle->busy_votes);
}
