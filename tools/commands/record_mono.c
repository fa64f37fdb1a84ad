#include "commands/record_mono.h"

#include <stdlib.h>
#include <string.h>

#include "model/loads.h"
#include "system/messages.h"
#include "system/program.h"

#define OPTIONS_VARIABLE "MONO_ENV_OPTIONS"

enum { VERSION_TIMEOUT_MS = 10000 };

static bool is_named_mono(const char *path) {
    static const char *const names[] = {"mono",       "mono32",      "mono64",     "mono-sgen",
                                        "mono-boehm", "mono-sgen32", "mono-sgen64"};
    const char *name = file_name_of(path);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0 || strcmp(name, format_text("%s.exe", names[i])) == 0)
            return true;
    return false;
}

/* Its first line is like "Mono JIT compiler version 6.8.0.105 (tarball)". */
static void ask_version(Mono *mono, const char *path) {
    Child child;
    char text[4096] = "", message[CHILD_MESSAGE_SIZE], *end;
    if (!system_start_child(&child, path, "--version")) return;
    system_close_child_input(&child);
    ptrdiff_t count = 1;
    for (size_t length = 0; count > 0; length += (size_t)count)
        count = system_wait_for_child(&child, false, -1, VERSION_TIMEOUT_MS)
                    ? system_read(child.output, text + length, sizeof text - 1 - length)
                    : 0;
    system_finish_child(&child, message);
    const char *version = strstr(text, " version ");
    if (!version) return;
    unsigned major = (unsigned)strtoul(version + strlen(" version "), &end, 10);
    if (*end != '.') return;
    unsigned minor = (unsigned)strtoul(end + 1, NULL, 10);
    mono->name = format_text("Mono %u.%u", major, minor);
    mono->dialect = dialect_of_version(major, minor);
}

static const char *find_mono_beside(const char *program) {
    const char *path = system_find_program(program);
    if (!path) return NULL;
    return system_find_program(format_text("%.*smono", (int)(file_name_of(path) - path), path));
}

Mono find_mono(const Texts *command) {
    Mono mono = {"a recent Mono", DIALECT_NEW, .first_argument = 0};
    const char *path = NULL;
    for (size_t i = 0; i < command->count && !path; i++) {
        if (is_named_mono(command->items[i])) path = system_find_program(command->items[i]);
        if (path) mono.first_argument = i + 1;
    }
    if (!path && command->count) path = find_mono_beside(command->items[0]);
    if (!path) path = system_find_program("mono");
    if (path) ask_version(&mono, path);
    return mono;
}

/* Without a name, --profile means the log profiler too. */
static bool starts_profiler(const char *words) {
    for (const char *at = words; (at = strstr(at, "--profile")); at++) {
        const char *rest = at + strlen("--profile");
        if (strchr(" '\"", *rest) || starts_with(rest, "=log") || starts_with(rest, "=default"))
            return true;
    }
    return false;
}

void refuse_second_profiler(const Mono *mono, const Texts *command) {
    const char *inherited = system_get_variable(OPTIONS_VARIABLE);
    if (inherited && starts_profiler(inherited))
        fail(EXIT_USAGE, OPTIONS_VARIABLE " already starts the profiler; take --profile out of it");
    if (!mono->first_argument) return;
    for (size_t i = mono->first_argument; i < command->count && *command->items[i] == '-'; i++)
        if (starts_profiler(command->items[i]))
            fail(EXIT_USAGE, "the command already starts the profiler; leave out its --profile");
}

static const char *escape(const char *text, const char *specials, char mark) {
    char *escaped = allocate(strlen(text) + 1, 2), *end = escaped;
    for (; *text; text++) {
        if (strchr(specials, *text)) *end++ = mark;
        *end++ = *text;
    }
    return escaped;
}

const char *output_option(const Mono *mono, const char *folder, const char *name) {
    const char *path = folder ? format_text("%s/%s", escape(folder, "%", '%'), name) : name;
    if (mono->dialect != DIALECT_OLD) return format_text("output=%s", escape(path, "\\,'\"", '\\'));
    return strchr(path, ',') ? NULL : format_text("output=%s", path);
}

void pass_options(const char *options) {
    const char *inherited = system_get_variable(OPTIONS_VARIABLE);
    system_set_variable(OPTIONS_VARIABLE,
                        format_text("--profile=%s%s%s", escape(options, "\\ \t\n'\"", '\\'),
                                    inherited ? " " : "", inherited ? inherited : ""));
}
