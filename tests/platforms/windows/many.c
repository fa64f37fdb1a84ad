/* many WORDS... , WORDS... ,: runs the command once for each list of words, inside this process,
   and prints each exit status. Starting a process under Wine takes longer than most commands do. It
   is linked with the command's objects, and with --wrap for main, exit and system_start. */
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

int __real_main(int count, char **words);
_Noreturn void __real_exit(int status);
char **__real_system_start(int *count, char **words);

static jmp_buf after_command;
static bool is_in_command;
static int exit_status;

_Noreturn void __wrap_exit(int status) {
    if (!is_in_command) __real_exit(status);
    exit_status = status;
    longjmp(after_command, 1);
}

char **__wrap_system_start(int *count, char **words) {
    (void)count;
    return words;
}

static void run_command(int count, char **words) {
    is_in_command = true;
    if (!setjmp(after_command)) exit_status = __real_main(count, words);
    is_in_command = false;
    printf("exit status %d\n", exit_status);
    fflush(stdout);
}

/* The words that system_start gives would go with the first command's memory, so these are main's.
 */
int __wrap_main(int count, char **words) {
    __real_system_start(&(int){count}, words);
    for (int first = 0, at = 1; at < count; at++) {
        if (strcmp(words[at], ",") != 0) continue;
        words[first] = words[0];
        words[at] = NULL;
        run_command(at - first, words + first);
        first = at;
    }
    return 0;
}
