/* A user's file, in both C99 and C++11, that includes the header twice and decodes one event.
   ENTRY names its function, so that a program can hold two; NEXT names one for it to call. */
#include "mlpd.h"
#include "mlpd.h"

#ifndef ENTRY
#define ENTRY main
#endif
#ifdef NEXT
int NEXT(void);
#endif

int ENTRY(void) {
    static const char log[] = "\1ZPM\0\4\4\10........................"                /* format 4 */
                              "\1LPM\4\0\0\0........................................" /* a buffer */
                              "\x11\1\5\1"; /* the end of a major collection */
    static unsigned char block[MLPD_BLOCK_SIZE(0)];
    mlpd_options options = MLPD_OPTIONS_INIT;
    mlpd_decoder d;
    mlpd_event e;
    options.allocator = mlpd_block_allocator(block, sizeof block);
    int works = mlpd_open_memory(&d, log, sizeof log - 1, &options) == MLPD_OK &&
                mlpd_next_event(&d, &e) == MLPD_OK && e.kind == MLPD_GC &&
                e.as.gc.phase == MLPD_PHASE_END && (mlpd_next_event)(&d, &e) == MLPD_END;
    mlpd_close(&d);
#ifdef NEXT
    if (works) return NEXT();
#endif
    return !works;
}
