/* Mono samples every thread, running or not, and does not say which. This tells them apart: a
   thread is idle while it rests on one instruction and wants no CPU.

   A blocked thread rests on the instruction after its system call, while busy code is caught all
   along its loops. So a native address with many samples and next to none around it is a resting
   place. Where samples are too few to show that, the runtime's and the system's known blocking
   calls decide, and vote on the addresses at which they are found.

   A thread that copies memory, or yields in a loop, rests too, but it wants a CPU. Either it gets
   one, and the process uses more CPU time than its other threads explain; or it queues for one, and
   answers the sampler later than blocked threads do. */
#ifndef PROFILE_SAMPLES_H
#define PROFILE_SAMPLES_H

#include "model/analysis.h"
#include "model/stacks.h"
#include "profile/code_map.h"
#include "profile/rounds.h"

/* The samples at one instruction. */
typedef struct Spot {
    uint64_t address, count;
    uint64_t method; /* the innermost of the latest that had frames */
    uint64_t in_native_code, known_blocked, seeming_busy, of_finalizer;
    bool is_resting, surely_blocks, is_busy;
} Spot;

typedef struct Samples {
    Analysis analysis;
    const Recording *recording;
    CodeMap code;
    Rounds rounds; /* once finished, without their sightings */
    bool name_their_threads;
    /* Private. */
    KEYED(Spot) spots;
    Map thread_numbers, busy_calls;
    Map blocking_names, code_labels; /* by the address of a name, which goes with `code` */
    Map inner_labels;
} Samples;

/* Run it to its end before asking about any sample. */
void samples_init(Samples *samples, const Recording *recording);

/* Whether the thread was waiting, or is one of the profiler's own. */
bool is_idle_sample(Samples *samples, const mlpd_event *sample);

/* Its managed frames, with one more on top if the runtime was at work beneath the innermost, as
   when it compiles a callee. Without frames, the instruction's address gives one. */
#define RUNTIME_TEXT "[runtime] under "
StackId stack_of_sample(Samples *samples, Stacks *stacks, const mlpd_event *sample);

/* For an idle sample: its managed frames, with a call into native code as a site of its own. */
StackId stack_of_wait(Samples *samples, Stacks *stacks, const mlpd_event *sample);

/* The thread that was sampled, or NULL if the sample does not say. */
const Thread *sampled_thread(const ThreadTable *threads, const mlpd_event *sample);

#endif
