/* Mono samples every thread, running or not, and does not say which. This tells them apart.

   A sample is known to be idle if its innermost frame is one of the runtime's blocking calls, if
   its address is in one of the system's, or if it shows the finalizer thread outside managed code.
   Blocked threads rest on the same few instructions, so an address where most samples are known to
   be idle makes the others idle too. */
#ifndef ANALYSIS_IDLE_SAMPLES_H
#define ANALYSIS_IDLE_SAMPLES_H

#include "input/log.h"
#include "analysis/code_map.h"
#include "model/threads.h"

/* Start it with `names`, `threads` and `code`, all complete, and the rest zero. */
typedef struct IdleSamples {
    const mlpd_names *names;
    const ThreadTable *threads;
    const CodeMap *code;
    Map idle_votes, busy_votes; /* private; by address */
} IdleSamples;

/* Learn from every sample before asking about any. */
void idle_samples_learn(IdleSamples *idle, const mlpd_event *sample);
bool is_idle_sample(const IdleSamples *idle, const mlpd_event *sample);
void idle_samples_free(IdleSamples *idle);

/* The thread that was sampled, or NULL if the sample does not say. */
const Thread *sampled_thread(const ThreadTable *threads, const mlpd_event *sample);

#endif
