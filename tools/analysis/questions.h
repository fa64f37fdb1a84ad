/* What a log can tell, by the events in it, and how to record what it cannot. */
#ifndef ANALYSIS_QUESTIONS_H
#define ANALYSIS_QUESTIONS_H

#include "input/log.h"

typedef enum QuestionId {
    QUESTION_PAUSES,
    QUESTION_HEAP,
    QUESTION_ALLOCATIONS,
    QUESTION_CPU,
    QUESTION_CALLS,
    QUESTION_LOCKS,
    QUESTION_EXCEPTIONS,
    QUESTION_COUNTERS,
    QUESTION_COUNT
} QuestionId;

typedef struct Question {
    const char *key, *text, *commands;
    const char *events;     /* what answers it, in the plural */
    uint64_t kinds;         /* any of these will do */
    const char *option;     /* for --profile=log:, from format 14 */
    const char *old_option; /* before it */
} Question;

extern const Question questions[QUESTION_COUNT];

/* The option of --profile=log: that records it in the runtime that wrote this log. */
const char *question_option(const Question *question, const mlpd_header *header);

/* Exits, saying what the log lacks and how to record it. */
_Noreturn void fail_unanswerable(Log *log, QuestionId id);

#endif
