#include "commands/record_files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/units.h"
#include "model/loads.h"
#include "system/messages.h"
#include "system/program.h"

enum { MOST_NAMED_CHILDREN = 5 };

static const char *make_folder_in(const char *parent) {
    const char *folder = system_make_folder(parent, RECORD_FOLDER_PREFIX);
    if (!folder)
        fail(EXIT_NO_ANSWER, "%s: cannot write there: %s; -o names another place for the log",
             parent ? parent : "the folder for temporary files", strerror(errno));
    return folder;
}

const char *make_log_folder(const Mono *mono, const char *output) {
    FileFacts facts;
    if (output && (strcmp(output, "-") == 0 || !*file_name_of(output) ||
                   (system_facts_of_path(output, &facts) && !facts.is_regular)))
        fail(EXIT_USAGE, "%s: -o takes the name of a regular file", output);
    int length = output ? (int)(file_name_of(output) - output) : 0;
    const char *folder = make_folder_in(length ? format_text("%.*s", length, output) : ".");
    if (output_option(mono, folder, LIVE_LOG_NAME)) return folder;
    system_remove(folder);
    folder = make_folder_in(NULL);
    if (output_option(mono, folder, LIVE_LOG_NAME)) return folder;
    system_remove(folder);
    fail(EXIT_NO_ANSWER, "%s takes no path with a comma; set TMPDIR to one without", mono->name);
}

const LiveLog *find_main_log(const LiveLogs *logs, uint32_t first_pid) {
    const LiveLog *longest = NULL;
    for (size_t i = 0; i < logs->list.count; i++) {
        const LiveLog *log = logs->list.items[i];
        if (!log->size) continue;
        if (log->pid == first_pid) return log;
        if (!longest || log->end_ms - log->begin_ms > longest->end_ms - longest->begin_ms)
            longest = log;
    }
    return longest;
}

static const char *without_ending(const char *name, const char *ending) {
    return ends_with(name, ending) ? format_text("%.*s", (int)(strlen(name) - strlen(ending)), name)
                                   : name;
}

/* That of the first assembly among the arguments, or else of the program. */
static const char *name_of_command(const Texts *command) {
    const char *word = command->items[0];
    for (size_t i = command->count - 1; i > 0; i--)
        if (*command->items[i] != '-' && ends_with(command->items[i], ".exe"))
            word = command->items[i];
    const char *name = without_ending(file_name_of(word), ".exe");
    return *name && *name != '-' ? name : "output";
}

/* STEM.mlpd, or STEM-2.mlpd and so on. */
static const char *claim_new_path(const char *stem) {
    const char *path = format_text("%s.mlpd", stem);
    for (unsigned number = 2; !system_claim_path(path); number++) {
        if (errno != EEXIST) return NULL;
        path = format_text("%s-%u.mlpd", stem, number);
    }
    return path;
}

static bool copy_file(const char *from, const char *to) {
    static char bytes[1 << 16];
    int file = system_open(from);
    FILE *copy = file < 0 ? NULL : system_begin_file(to);
    ptrdiff_t count = -1;
    while (copy && (count = system_read(file, bytes, sizeof bytes)) > 0)
        fwrite(bytes, 1, (size_t)count, copy);
    system_close(file);
    return count == 0 && system_finish_file(copy);
}

/* Returns where the log now is. */
static const char *move_log(const LiveLog *log, const char *output, const char *stem) {
    const char *path = output ? output : claim_new_path(stem);
    if (path && system_replace_file(log->path, path)) return path;
    if (path && copy_file(log->path, path)) {
        system_remove(log->path);
        return path;
    }
    warn_user("%s: cannot write: %s", path ? path : stem, strerror(errno));
    if (path && !output) system_remove(path);
    return log->path;
}

const char *save_logs(const LiveLogs *logs, const LiveLog *main_log, const char *output,
                      const Texts *command) {
    const char *path = main_log ? move_log(main_log, output, name_of_command(command)) : NULL;
    if (path) warn_user("saved %s (%s)", path, format_bytes(main_log->size).text);
    size_t others = 0;
    for (size_t i = 0; i < logs->list.count; i++) {
        const LiveLog *log = logs->list.items[i];
        if (!log->size) system_remove(log->path);
        if (!log->size || !path || log == main_log) continue;
        const char *stem = format_text("%s.%" PRIu32, without_ending(path, ".mlpd"), log->pid);
        const char *saved = move_log(log, NULL, stem);
        if (++others <= MOST_NAMED_CHILDREN)
            warn_user("saved %s (%s), of another process", saved, format_bytes(log->size).text);
    }
    if (others > MOST_NAMED_CHILDREN)
        warn_user("saved %zu more beside them", others - MOST_NAMED_CHILDREN);
    system_remove(logs->folder);
    return path;
}
