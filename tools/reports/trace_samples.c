/* A frame lasts from the first sample that has it to the first that does not. Samples are taken
   only while the process uses the CPU, so one is not stretched over a long gap. */
#include "reports/trace.h"

enum { LONGEST_STRETCH = 4 }; /* in intervals */

static void end_frames(Trace *trace, ThreadTracks *tracks, const Stacks *stacks, size_t kept,
                       uint64_t end) {
    for (size_t i = kept; i < tracks->frames.count; i++) {
        SampledFrame frame = tracks->frames.items[i];
        if (trace_slice(trace, &tracks->samples, "sample", stack_method_text(stacks, frame.stack),
                        frame.begin, end))
            trace_end_event(trace);
    }
    tracks->frames.count = kept;
}

void trace_sample(TraceReport *report, ThreadTracks *tracks, StackId stack, uint64_t time) {
    Trace *trace = &report->trace;
    const Stacks *stacks = &report->spans.stacks;
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, stack, frames), kept = 0;
    time = GREATER(time, tracks->sample_time);
    if ((time - tracks->sample_time) / LONGEST_STRETCH > report->sample_interval)
        end_frames(trace, tracks, stacks, 0, tracks->sample_time + report->sample_interval);
    while (kept < count && kept < tracks->frames.count &&
           tracks->frames.items[kept].stack == frames[count - 1 - kept])
        kept++;
    end_frames(trace, tracks, stacks, kept, time);
    for (; kept < count; kept++)
        ARRAY_PUSH(tracks->frames, (SampledFrame){frames[count - 1 - kept], time});
    tracks->sample_time = time;
}
