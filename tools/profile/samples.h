/* Mono samples every thread, running or not, and does not say which. This tells them apart, by how
   their samples behave.

   A blocked thread rests on one instruction, the one after its system call, while busy code is
   caught all along its loops. So a native address with many samples and next to none around it is
   a resting place. Where samples are too few to show that, the runtime's and the system's known
   blocking calls decide, and vote on the addresses at which they are found.

   A single instruction can also be busy, as when it copies memory. Samples are taken as the process
   uses the CPU, so if rounds of them keep coming in which no thread seems to run, one does. */
#ifndef PROFILE_SAMPLES_H
#define PROFILE_SAMPLES_H

#include "model/analysis.h"
#include "model/stacks.h"
#include "profile/code_map.h"

/* The samples at one instruction. */
typedef struct Spot {
    uint64_t address, count;
    uint64_t in_native_code, known_blocked, seeming_busy;
    uint64_t in_unexplained_rounds;
    bool is_resting, is_left_and_found_again;
} Spot;

/* What a thread's latest samples showed. */
typedef struct SampledThread {
    uint64_t round, address, resting_address;
} SampledThread;

typedef struct Samples {
    Analysis analysis;
    const Recording *recording;
    CodeMap code;
    bool name_their_threads;
    /* Private. */
    KEYED(Spot) spots;
    KEYED(SampledThread) threads;
    Map blocking_names, code_labels; /* by the address of a name, which goes with `code` */
    Map inner_labels;
    ARRAY(size_t) resting_in_round; /* indexes of spots */
    uint64_t round, round_time, previous_round_time;
    bool round_is_explained;
} Samples;

/* Run it to its end before asking about any sample. */
void samples_init(Samples *samples, const Recording *recording);
void samples_free(Samples *samples);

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
