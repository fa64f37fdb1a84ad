/* Every call to the operating system beyond standard C. Failures leave errno set. */
#ifndef SYSTEM_SYSTEM_H
#define SYSTEM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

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

/* Where a regular file's next read would start. */
uint64_t system_position(int file);

/* These return the bytes read, 0 at the end, or -1. */
ptrdiff_t system_read(int file, void *bytes, size_t capacity);
ptrdiff_t system_read_at(int file, void *bytes, size_t capacity, uint64_t offset);

/* Waits until one of the files is ready; any may be -1. Returns which are, or 0 on a timeout. */
enum { SYSTEM_CAN_READ = 1, SYSTEM_CAN_WRITE = 2, SYSTEM_OTHER_CAN_READ = 4 };
int system_wait(int readable, int writable, int other_readable, unsigned timeout_ms);

/* Maps a file's first `size` bytes, or returns NULL. If it shrinks meanwhile, the program exits. */
const uint8_t *system_map(int file, size_t size);
void system_unmap(const uint8_t *bytes, size_t size);

/* -- Writing -- */

/* A file in TMPDIR that has no name, and so vanishes when closed. Returns -1 on failure. */
int system_scratch_file(void);
bool system_write_all(int file, const void *bytes, size_t size);

/* Opens a stream whose contents replace `path` only at a successful system_finish_file. If the
   program ends before that, nothing is left behind. A device or a pipe is written directly. One
   such file can be open at a time. */
FILE *system_begin_file(const char *path);
bool system_finish_file(FILE *stream);

/* -- A child process that filters bytes -- */

typedef struct Child {
    int pid, input, output;
} Child;

/* Starts a program from PATH, with no shell and with its stderr discarded. */
bool system_start_child(Child *child, char *const *arguments);

/* Writes what the child takes without waiting. Returns that count, or -1 if it reads no more. */
ptrdiff_t system_feed_child(const Child *child, const void *bytes, size_t size);
void system_close_child_input(Child *child);

/* Closes the pipes and waits. Returns whether the child exited with status 0. */
bool system_finish_child(Child *child);

/* -- Another process, and its port -- */

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

bool system_process_exists(uint32_t pid);

/* These need Linux's /proc, and the first two need the right to look into the process. */
Answer system_process_has_open(uint32_t pid, const FileFacts *file);
Answer system_process_listens_on(uint32_t pid, uint16_t port);
Answer system_process_started_by(uint32_t pid, uint64_t unix_ms);

/* Connects to a TCP port of 127.0.0.1, sends the text in one piece, and hangs up. */
bool system_send_to_loopback(uint16_t port, const char *text, unsigned timeout_ms);

#endif
