/* What `mlpd record` needs of the system: one program that it runs, with all that this starts, and
   a folder for their logs. Failures leave errno set. */
#ifndef SYSTEM_PROGRAM_H
#define SYSTEM_PROGRAM_H

#include "base/text.h"
#include "system/system.h"

/* -- The program -- */

/* The path of a program that is named as in a shell, or NULL. */
const char *system_find_program(const char *name);

/* For the environment that children get. The value is NULL if there is none. */
const char *system_get_variable(const char *name);
void system_set_variable(const char *name, const char *value);

/* Starts it with our standard streams and no shell, and returns its id, or 0. It is kept from the
   terminal's signals, so that a request to stop comes to us alone. Unless it is released, it is
   killed when we end, however that is. */
uint32_t system_start_program(const char *path, const Texts *words);

/* How often we have been asked to stop since then, as by Ctrl-C. */
unsigned system_stop_requests(void);

/* Whether its first process has ended. If a signal did that, the status is 128 and its number. */
bool system_program_has_ended(int *status);

/* Whether this process, or any, is running and was started by the program or is its first. */
bool system_program_includes(uint32_t pid);
bool system_program_has_processes(void);

/* These go to all its processes. The first passes on the request that we got. */
typedef enum Firmness { STOP_AS_ASKED, STOP_TERMINATE, STOP_KILL } Firmness;
void system_stop_program(Firmness firmness);

/* Suspends a process of the program, or resumes it. False if the system cannot. */
bool system_hold_process(uint32_t pid, bool is_held);

/* Suspends or resumes the threads of such a process whose names start with `name`, in any case.
   They stay suspended when their process resumes. Only Linux can, and not under a debugger. */
void system_hold_threads(uint32_t pid, const char *name, bool is_held);

/* Leaves alone what still runs. Ctrl-C ends us again, and our stdout becomes a copy of stderr. */
void system_release_program(void);

/* -- Folders -- */

/* Makes a new folder inside `parent` or, for NULL, among the temporary files. Its name starts with
   `prefix`. Returns its absolute path with forward slashes, or NULL. */
const char *system_make_folder(const char *parent, const char *prefix);

/* Removes a file, or an empty folder. */
bool system_remove(const char *path);

/* The bytes that can still be written there, or UINT64_MAX if that is not known. */
uint64_t system_free_space(const char *folder);

/* Makes an empty file, unless something has that name. */
bool system_claim_path(const char *path);

/* Renames a file within its file system, over what is there or what a link there leads to. */
bool system_replace_file(const char *from, const char *to);

#endif
