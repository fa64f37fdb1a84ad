/* Every call to the operating system beyond standard C. The files named posix and windows each
   implement it, and are empty on the other's systems. Paths are UTF-8. Failures leave errno set. */
#ifndef SYSTEM_SYSTEM_H
#define SYSTEM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/text.h"

/* Call it first, with main's arguments. Returns them in UTF-8. The standard streams then pass bytes
   unchanged, and no other file can take the place of one that is closed. */
char **system_start(int *count, char **words);

/* -- Time, terminals and signals -- */

uint64_t system_clock_ms(void);
void system_sleep_ms(unsigned milliseconds);
uint64_t system_random_seed(void);
bool system_is_terminal(FILE *stream);

/* COLUMNS if it is set, else the width of the terminal that stdout is, else 0. */
size_t system_terminal_columns(void);

/* From now on an interrupt or a request to terminate only makes system_was_interrupted true. */
void system_catch_interrupts(void);
bool system_was_interrupted(void);

/* These make system_was_interrupted true: at once; after a time; and before that time, two seconds
   after the process has ended, which leaves a while to read what it wrote last. */
void system_interrupt(void);
void system_interrupt_later(uint64_t milliseconds);
void system_watch_process(uint32_t pid);

/* -- Reading, by file descriptor -- */

typedef struct FileFacts {
    bool is_regular, is_directory;
    uint64_t size, device, inode;
} FileFacts;

/* Here a path of "-" is standard input. Opening returns -1 on failure. */
int system_open(const char *path);
void system_close(int file);
bool system_facts(int file, FileFacts *facts);
bool system_facts_of_path(const char *path, FileFacts *facts);

/* Appends the names of all that is in a folder, in no order. */
bool system_list_folder(const char *path, Texts *names);

/* Where a regular file's next read would start. */
uint64_t system_position(int file);

/* These return the bytes read, 0 at the end, or -1. */
ptrdiff_t system_read(int file, void *bytes, size_t capacity);
ptrdiff_t system_read_at(int file, void *bytes, size_t capacity, uint64_t offset);

/* Whether a read would now return at once. */
bool system_wait_to_read(int file, unsigned timeout_ms);

/* -- Writing -- */

/* A file in TMPDIR, or on Windows in TMP, that vanishes when closed. Returns -1 on failure. */
int system_scratch_file(void);
bool system_write_all(int file, const void *bytes, size_t size);

/* Opens a stream whose contents replace `path` only at a successful system_finish_file. If the
   program ends before that, nothing is left behind. A symbolic link stays, and its target is
   replaced. A device, a pipe or a name such as /dev/stdout is written directly. One such file can
   be open at a time. */
FILE *system_begin_file(const char *path);
bool system_finish_file(FILE *stream);

/* -- A child process that filters bytes -- */

typedef struct Child {
    intptr_t process; /* 0 if there is none */
    int input, output, errors;
} Child;

/* Takes a variable out of the environment that children get. */
void system_unset_variable(const char *name);

/* Starts a program from PATH, with no shell. One at a time. */
bool system_start_child(Child *child, const char *program, const char *option);

/* Waits for output, for room in the child's input if the caller `has_food`, or for bytes in another
   file, which may be -1. Returns which have come, or 0 on a timeout. */
enum { CHILD_HAS_OUTPUT = 1, CHILD_TAKES_INPUT = 2, OTHER_CAN_BE_READ = 4 };
int system_wait_for_child(const Child *child, bool has_food, int other, unsigned timeout_ms);

/* Writes what the child takes without waiting. Returns that count, or -1 if it reads no more. */
ptrdiff_t system_feed_child(const Child *child, const void *bytes, size_t size);
void system_close_child_input(Child *child);

/* Closes the pipes and waits. Returns the exit status, or -1 if the child was killed. Stores the
   start of what it wrote to stderr. */
enum { CHILD_MESSAGE_SIZE = 400 };
int system_finish_child(Child *child, char message[CHILD_MESSAGE_SIZE]);

/* -- Another process, and its port -- */

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

bool system_process_exists(uint32_t pid);

/* Linux can tell all three, given the right to look into the process, and Windows the last two. */
Answer system_process_has_open(uint32_t pid, const FileFacts *file);
Answer system_process_listens_on(uint32_t pid, uint16_t port);
Answer system_process_started_by(uint32_t pid, uint64_t unix_ms);

/* Connects to a TCP port of 127.0.0.1, sends the text in one piece, and hangs up. */
bool system_send_to_loopback(uint16_t port, const char *text, unsigned timeout_ms);

#endif
