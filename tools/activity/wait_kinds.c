#include "activity/wait_kinds.h"

#include <string.h>

/* A class is the start of a name, so it covers the slim and the generic ones. The first row wins.
 */
static const struct {
    const char *class_name, *member;
    WaitKind kind;
} calls[] = {{"System.Threading.Monitor", "Enter", WAIT_LOCK},
             {"System.Threading.Monitor", "_enter", WAIT_LOCK},
             {"object:__icall_wrapper_mono_monitor_enter", "", WAIT_LOCK},
             {"System.Threading.ReaderWriterLock", "", WAIT_READER_WRITER},
             {"System.Threading.SemaphoreSlim", "", WAIT_SEMAPHORE},
             {"System.Threading.Tasks.Task`1", "Result", WAIT_RESULT},
             {"System.Runtime.CompilerServices.TaskAwaiter`1", "", WAIT_RESULT},
             {"System.Runtime.CompilerServices.ConfiguredTaskAwaitable`1", "", WAIT_RESULT},
             {"System.Runtime.CompilerServices.", "Awaiter:", WAIT_TASK},
             {"System.Threading.Tasks.Task", ":Wait ", WAIT_TASK},
             {"System.Threading.Thread", ":Sleep", WAIT_SLEEP},
             {"System.Threading.Thread", ":Join", WAIT_JOIN},
             {"System.Threading.Tasks.Task", ":WaitAll", WAIT_JOIN},
             {"System.Threading.", "", WAIT_SIGNAL},
             {"System.Collections.Concurrent.BlockingCollection", "Add", WAIT_FULL_QUEUE},
             {"System.Collections.Concurrent.BlockingCollection", "", WAIT_FOR_WORK},
             {"System.Console", ":Read", WAIT_FOR_WORK},
             {"System.Net.", ":Accept", WAIT_FOR_WORK},
             {"System.Net.HttpListener", "", WAIT_FOR_WORK},
             {"System.Net.", "", WAIT_INPUT},
             {"System.IO.", "", WAIT_INPUT},
             {"System.Diagnostics.Process", "", WAIT_INPUT}};

static WaitKind kind_of_call(const char *name) {
    if (starts_with(name, "(wrapper") && strstr(name, ") ")) name = strstr(name, ") ") + 2;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (starts_with(name, calls[i].class_name) && strstr(name, calls[i].member))
            return calls[i].kind;
    return WAIT_KIND_COUNT;
}

/* The outermost known call decides, since a task waits on an event, and that on a monitor. But any
   of them can be held up by a lock within. Unknown native code is as likely to await work. */
WaitKind kind_of_wait(const Stacks *stacks, StackId stack) {
    WaitKind kind = WAIT_KIND_COUNT;
    Frame top = stack_top(stacks, stack);
    if (!top.own) return WAIT_FOR_WORK;
    for (; top.method != top.own; top = stack_top(stacks, top.caller)) {
        WaitKind known = kind_of_call(label_text(stacks->labels, top.method));
        if (kind == WAIT_KIND_COUNT && known == WAIT_LOCK) return WAIT_LOCK;
        if (known != WAIT_KIND_COUNT) kind = known;
    }
    return kind == WAIT_KIND_COUNT ? WAIT_SIGNAL : kind;
}

bool is_lambda(const Labels *labels, Label method) {
    return strstr(label_text(labels, method), ":<") != NULL;
}

bool is_main_thread(const Thread *thread) {
    return strcmp(thread_label(thread), "Main") == 0;
}
