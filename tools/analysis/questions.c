#include "analysis/questions.h"

#include "system/messages.h"

#define BIT(kind) MLPD_KIND_BIT(MLPD_##kind)

/* Before format 14, collections, locks and exceptions have no option of their own: they are always
   on, and `nocalls` merely keeps the log small. */
const Question questions[QUESTION_COUNT] = {
    [QUESTION_PAUSES] = {"pauses", "How long did the GC pause?", "gc", "GC events", BIT(GC), "gc",
                         "nocalls"},
    [QUESTION_HEAP] = {"heap", "What leaks, and who holds it?", "heap, why",
                       "heapshots with objects", BIT(HEAP_OBJECT), "heapshot", "heapshot"},
    [QUESTION_ALLOCATIONS] = {"allocations", "What allocates?", "alloc", "allocations", BIT(ALLOC),
                              "alloc", "alloc"},
    [QUESTION_CPU] = {"cpu", "Where does the time go?", "cpu", "samples or calls",
                      BIT(SAMPLE) | BIT(METHOD_ENTER), "sample", "sample"},
    [QUESTION_CALLS] = {"calls", "What was called, and when?", "cpu --calls, export trace", "calls",
                        BIT(METHOD_ENTER), "calls", "calls"},
    [QUESTION_LOCKS] = {"locks", "Which locks are contended?", "threads", "lock waits",
                        BIT(MONITOR), "monitor", "nocalls"},
    [QUESTION_EXCEPTIONS] = {"exceptions", "What is thrown?", "threads", "exceptions", BIT(THROW),
                             "exception", "nocalls"},
    [QUESTION_COUNTERS] = {"counters", "What did the counters read?", "counters", "counter values",
                           BIT(COUNTER), "counter", "counters"},
};

const char *question_option(const Question *question, const mlpd_header *header) {
    return header->format >= 14 ? question->option : question->old_option;
}

void fail_unanswerable(Log *log, QuestionId id) {
    const char *name = log->name, *option = question_option(&questions[id], &log->header);
    bool is_whole = log_close(log) == EXIT_DONE;
    fail(EXIT_NO_ANSWER, "%s: %s no %s; record them with --profile=log:%s", name,
         is_whole ? "the log has" : "what could be read has", questions[id].events, option);
}
