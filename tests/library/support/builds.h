/* Trimmed builds of the library, side by side with the full one. No struct's layout depends on a
   switch, so only the calls that decode have to go through this table. */
#ifndef BUILDS_H
#define BUILDS_H

#include "mlpd.h"

typedef struct Build {
    uint64_t kinds;
    unsigned oldest_format;
    size_t min_window;
    mlpd_status (*open_memory)(mlpd_decoder *, const void *, size_t, const mlpd_options *);
    mlpd_status (*open_stream)(mlpd_decoder *, mlpd_read_callback, void *, const mlpd_options *);
    mlpd_status (*open_fed)(mlpd_decoder *, const mlpd_options *);
    size_t (*feed)(mlpd_decoder *, const void *, size_t);
    void (*feed_gap)(mlpd_decoder *);
    mlpd_status (*next_events)(mlpd_decoder *, mlpd_event *, size_t, size_t *);
    mlpd_status (*order_by_time)(mlpd_decoder *, size_t);
} Build;

/* Describes the build in this source file. */
#define THIS_BUILD(kinds, oldest_format)                                                           \
    {                                                                                              \
        kinds, oldest_format, MLPD_MIN_WINDOW, mlpd_open_memory, mlpd_open_stream, mlpd_open_fed,  \
            mlpd_feed, mlpd_feed_gap, mlpd_next_events, mlpd_order_by_time                         \
    }

/* Between them, they pass over every kind that can be. */
extern const Build build_for_pauses, build_for_methods, build_for_heap, build_for_walks;

#endif
