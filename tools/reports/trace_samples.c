/* A frame lasts from the first sample that has it to the first that does not. Samples are taken
   only while the process uses the CPU, so one is not stretched over a long gap. */
#include "reports/trace.h"

enum { USUAL_INTERVAL_NS = 10000000, LONGEST_STRETCH = 4 };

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

void trace_sample(Trace *trace, ThreadTracks *tracks, const Stacks *stacks, StackId stack,
                  uint64_t time) {
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, stack, frames), kept = 0;
    time = GREATER(time, tracks->sample_time);
    uint64_t gap = time - tracks->sample_time,
             usual = GREATER(tracks->sample_interval, USUAL_INTERVAL_NS);
    if (gap / LONGEST_STRETCH > usual)
        end_frames(trace, tracks, stacks, 0, tracks->sample_time + usual);
    while (kept < count && kept < tracks->frames.count &&
           tracks->frames.items[kept].stack == frames[count - 1 - kept])
        kept++;
    end_frames(trace, tracks, stacks, kept, time);
    for (; kept < count; kept++)
        ARRAY_PUSH(tracks->frames, (SampledFrame){frames[count - 1 - kept], time});
    tracks->sample_interval = tracks->sample_time ? LESSER(gap, 2 * usual) : 0;
    tracks->sample_time = time;
}
