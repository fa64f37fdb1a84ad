#include <stdlib.h>
#include <string.h>

#include "commands/commands.h"
#include "system/file.h"
#include "output/listing.h"
#include "commands/arguments.h"

typedef struct Selection {
    uint64_t kinds;
    Texts threads; /* names or ids; none means all */
    TimeRange range;
    bool as_json, sorted;
} Selection;

static _Noreturn void fail_on_kind(const Usage *usage, const char *name, size_t length) {
    char all[MLPD_KIND_LIMIT * 24];
    size_t used = 0;
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++)
        if (mlpd_kind_name(kind))
            used += (size_t)snprintf(all + used, sizeof all - used, " %s", mlpd_kind_name(kind));
    fail_usage(usage, "unknown kind '%.*s'; the kinds are%s", (int)length, name, all);
}

static uint64_t parse_kind(const Usage *usage, const char *name, size_t length) {
    for (uint32_t kind = 0; kind < MLPD_KIND_LIMIT; kind++) {
        const char *known = mlpd_kind_name(kind);
        if (known && strlen(known) == length && memcmp(known, name, length) == 0)
            return MLPD_KIND_BIT(kind);
    }
    fail_on_kind(usage, name, length);
}

static uint64_t parse_kinds(const Usage *usage, const Texts *lists) {
    uint64_t kinds = 0;
    for (size_t i = 0; i < lists->count; i++) {
        const char *name = lists->items[i];
        do {
            size_t length = strcspn(name, ",");
            kinds |= parse_kind(usage, name, length);
            name += length;
        } while (*name++);
    }
    return kinds ? kinds : ALL_KINDS;
}

static bool is_on_chosen_thread(Naming naming, const Texts *threads, const mlpd_event *event) {
    const char *name = name_of_thread(naming, event->thread, event->time);
    for (size_t i = 0; i < threads->count; i++) {
        char *end;
        const char *chosen = threads->items[i];
        if (name && strcmp(name, chosen) == 0) return true;
        if (strtoull(chosen, &end, 0) == event->thread && end > chosen && !*end) return true;
    }
    return false;
}

/* Returns whether any event was on a chosen thread. */
static bool list_events(Log *log, const ThreadTable *threads, const Selection *selection) {
    const Naming naming = {log, threads};
    bool found_thread = false;
    log_begin_pass(log, selection->kinds, selection->sorted ? TIME_ORDER : FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        if (selection->threads.count && !is_on_chosen_thread(naming, &selection->threads, &event))
            continue;
        found_thread = true;
        uint64_t elapsed = log_elapsed(log, event.time);
        if (elapsed < selection->range.from || elapsed > selection->range.to) continue;
        if (selection->as_json)
            list_as_json(&event);
        else
            list_as_text(naming, &event);
        if (ferror(stdout)) flush_standard_output();
    }
    return found_thread;
}

/* Events stream out as they are read, unless knowing the whole log first changes which are listed,
   or is free and gives them names. */
static unsigned choose_log_flags(const LogRequest *request, const Selection *selection) {
    bool has_range = selection->range.from > 0 || selection->range.to < UINT64_MAX;
    bool needs_whole_log = selection->sorted || has_range || selection->threads.count;
    unsigned flags = LOG_PRINTS_AS_IT_READS;
    if (!selection->as_json || selection->threads.count) flags |= LOG_NAMES;
    if (!request->follow &&
        (needs_whole_log || (!selection->as_json && source_is_file(request->path))))
        flags |= LOG_MANY_PASSES;
    return flags;
}

int run_dump(int count, char **words) {
    LogRequest request = {0};
    Selection selection = {.range = WHOLE_LOG};
    Texts kinds = {0};
    const Option options[] = {
        {"--json", NULL, OPTION_FLAG, &selection.as_json, "print one JSON object a line"},
        {"--kind", "KINDS", OPTION_TEXTS, &kinds, "only these kinds, such as gc,gc_resize"},
        {"--thread", "NAME|ID", OPTION_TEXTS, &selection.threads,
         "only this thread; may be repeated"},
        TIME_RANGE_OPTIONS(&selection.range),
        {"--sorted", NULL, OPTION_FLAG, &selection.sorted, "in order of time, not of the file"},
        {"--follow", NULL, OPTION_FLAG, &request.follow,
         "keep reading as the log grows, until interrupted"},
        {0}};
    const Usage usage = {"dump",
                         "Prints every event. From a pipe or with --follow, a name that has not\n"
                         "been seen yet prints as its id.\n",
                         options};
    parse_arguments(&usage, count, words, &request);
    check_time_range(&usage, selection.range);
    selection.kinds = parse_kinds(&usage, &kinds);
    free(kinds.items);

    Log log;
    unsigned flags = choose_log_flags(&request, &selection);
    log_open(&log, &request, flags);
    ThreadTable threads = {0};
    bool is_surveyed = flags & LOG_MANY_PASSES;
    if (is_surveyed) thread_table_read(&threads, &log, 0);
    bool found_thread = list_events(&log, is_surveyed ? &threads : NULL, &selection);
    while (log_starts_again(&log)) found_thread |= list_events(&log, NULL, &selection);
    thread_table_free(&threads);
    if (selection.threads.count && !found_thread)
        warn_user("%s: no such events are on that thread; 'mlpd info' lists the threads", log.name);
    free(selection.threads.items);
    return log_close(&log);
}
