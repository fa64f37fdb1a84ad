#include "input/call_runs.h"

_Static_assert(MLPD_METHOD_ENTER == MLPD_METHOD_LEAVE + 1, "a kind tells enter from leave");

mlpd_status take_calls(mlpd_decoder *decoder, Clock *clock, uint64_t end, CallRun *run,
                       mlpd_event *next) {
    const uint64_t correction = clock->correction;
    uint64_t reading = clock->reading;
    CallEvent *call = run->calls, *full = call + LONGEST_CALL_RUN;
    size_t enters = 0;
    mlpd_status status;
    while ((status = mlpd_next_event(decoder, next)) == MLPD_OK) {
        uint32_t is_enter = next->kind - MLPD_METHOD_LEAVE;
        if (is_enter > 1 || next->offset >= end || (next->time - reading) >> 32 || call == full)
            break;
        enters += is_enter;
        reading = next->time;
        *call++ = (CallEvent){reading + correction, next->as.call.method, next->kind};
    }
    run->count = (size_t)(call - run->calls);
    run->enters = enters;
    clock->reading = reading;
    return status;
}
