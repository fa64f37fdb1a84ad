#include "reports/shots.h"

#include <inttypes.h>

#include "reports/advice.h"

Formatted format_shot(const Heapshot *shot) {
    Formatted result = {.value = (double)shot->number};
    const char *mark = shot->state == HEAPSHOT_CUT       ? " (cut)"
                       : shot->state == HEAPSHOT_DAMAGED ? " (damaged)"
                       : shot->is_at_exit                ? " (at exit)"
                                                         : "";
    snprintf(result.text, sizeof result.text, "%" PRIu64 "%s", shot->number, mark);
    return result;
}

/* Returns whether the exit has hidden who held most of the heap. It leaves no stacks, so all that
   is passing is in a queue. */
static bool out_exit_caveats(Out *out, const Heapshot *shot, RootGaps gaps) {
    out_remark(out,
               "Heapshot %" PRIu64 " was taken while the runtime was exiting, so it lacks "
               "whatever only stacks and thread statics held.",
               shot->number);
    if (gaps.passing <= shot->bytes / 2) return false;
    out_remark(out,
               "%s of it waits in a finalizer queue, where the exit also puts threads and all "
               "that they were started with.",
               format_share(gaps.passing, shot->bytes).text);
    return true;
}

bool out_shot_caveats(Out *out, const Recording *recording, const Heapshot *shot, RootGaps gaps) {
    Topic missing = gaps.lacks_roots ? TOPIC_ROOTS : TOPIC_MOVES;
    bool is_mostly_unknown = gaps.unreached > shot->bytes / 2;
    Finding doubt = {is_mostly_unknown ? COSTS_TRUST : COSTS_NOTHING, .cause = "unknown roots"};
    Formatted share = format_share(gaps.unreached, shot->bytes);
    if (shot->is_at_exit && out_exit_caveats(out, shot, gaps)) return true;
    if (!gaps.unreached) return false;
    if ((gaps.lacks_roots || gaps.lacks_moves) && !has_events_of(recording, missing))
        out_finding(out, doubt, "Who holds %s of heapshot %" PRIu64 " is not known%s: %s.",
                    share.text, shot->number,
                    gaps.lacks_roots ? "" : ", since roots that moved cannot be followed",
                    explain_absence(recording, missing).text);
    else if (is_mostly_unknown)
        out_finding(out, doubt,
                    "No recorded root leads to %s of heapshot %" PRIu64
                    ": those objects are garbage, or their roots are missing from the log.",
                    share.text, shot->number);
    return is_mostly_unknown;
}

void out_shot(Out *out, const Heapshot *shot) {
    out_count(out, "shot", NULL, shot->number);
    out_moment(out, "time", NULL, true, shot->begin);
    out_words(out, "state", NULL, heapshot_state_name(shot));
    out_flag(out, "at_exit", shot->is_at_exit);
}

void out_shot_totals(Out *out, const HeapSummary *summary) {
    out_shot(out, summary->shot);
    out_count(out, "objects", NULL, summary->objects);
    out_bytes(out, "bytes", NULL, summary->bytes);
    out_count(out, "dangling_references", NULL, summary->dangling_references);
    out_count(out, "repeated_objects", NULL, summary->repeated_objects);
    out_flag(out, "lacks_roots", summary->gaps.lacks_roots);
    out_flag(out, "lacks_moves", summary->gaps.lacks_moves);
}

const char *explain_rounding(const Recording *recording, uint64_t bytes) {
    uint64_t allocated = 0;
    for (size_t i = 0; i < recording->threads.threads.count; i++)
        allocated = add_capped(allocated, recording->threads.threads.items[i].allocated.amount);
    /* No slot is twice as large as its object, so a wider gap has another cause. */
    if (bytes - bytes / 10 <= allocated || bytes / 2 > allocated) return "";
    return format_text(" Heap sizes include the GC's rounding, so they exceed the %s allocated.",
                       format_bytes(allocated).text);
}
