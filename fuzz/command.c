/* command LOG: runs each line of fuzz/commands.txt on a log, inside this process, and aborts on an
   exit status that no log may cause. The fuzzer chooses the log and never the words.
   The command's own files are compiled with -Dmain=mlpd_main -Dexit=leave_command. */
#define _POSIX_C_SOURCE 200809L
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness.h"
#include "input/unpackers.h"
#include "system/messages.h"

enum { MAX_LINE = 256, MAX_WORDS = 16, FILES_TO_CLOSE = 8 };

int mlpd_main(int argc, char **argv);

static jmp_buf after_command;
static int exit_status;

_Noreturn void leave_command(int status) {
    exit_status = status;
    longjmp(after_command, 1);
}

static void pipe_to_stdin(const uint8_t *bytes, size_t size) {
    int ends[2];
    close(STDIN_FILENO);
    REQUIRE(pipe(ends) == 0 && ends[0] == STDIN_FILENO);
    REQUIRE(write(ends[1], bytes, size) == (ssize_t)size);
    close(ends[1]);
}

/* A command that fails leaves its files for the system to close. */
static void run_command(int count, char **words) {
    int first_free = dup(STDERR_FILENO);
    close(first_free);
    if (!setjmp(after_command)) exit_status = mlpd_main(count, words);
    for (int i = 0; i < FILES_TO_CLOSE; i++) close(first_free + i);
    REQUIRE(exit_status == EXIT_DONE || exit_status == EXIT_NO_ANSWER ||
            exit_status == EXIT_INCOMPLETE);
}

void test_input(const char *path, const uint8_t *bytes, size_t size) {
    if (find_unpacker(bytes, size)) return; /* that would fuzz another program */
    FILE *list = fopen("fuzz/commands.txt", "r");
    REQUIRE(list != NULL);
    for (char line[MAX_LINE]; fgets(line, sizeof line, list);) {
        char *words[MAX_WORDS + 1] = {"mlpd"};
        int count = 1;
        /* snap would connect to a port that the log names, record runs a program, and --follow
         * never ends. */
        REQUIRE(!strstr(line, "snap ") && !strstr(line, "record ") && !strstr(line, "--follow"));
        for (char *word = strtok(line, " \n"); word && count < MAX_WORDS;
             word = strtok(NULL, " \n"))
            words[count++] = word;
        pipe_to_stdin(bytes, size);
        for (int i = 1; i < count; i++)
            if (strcmp(words[i], "LOG") == 0) words[i] = (char *)path;
        run_command(count, words);
    }
    fclose(list);
}
