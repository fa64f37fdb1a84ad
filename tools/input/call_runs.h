/* Takes calls from a decoder a run at a time. */
#ifndef INPUT_CALL_RUNS_H
#define INPUT_CALL_RUNS_H

#include "base/kinds.h"
#include "input/clock.h"

/* Fills `run` with the calls that follow in the thread's buffer, which ends at the decoder's offset
   `end`, for as long as the clock moves forwards a little. Returns the status of the first event
   that it does not take, which is left in *next as the decoder gave it. */
mlpd_status take_calls(mlpd_decoder *decoder, Clock *clock, uint64_t end, CallRun *run,
                       mlpd_event *next);

#endif
