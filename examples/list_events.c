/* Prints every event of a log.   cc -I. examples/list_events.c && ./a.out LOG */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
#include <stdio.h>

int main(int argc, char **argv) {
    mlpd_decoder d;
    mlpd_event e;
    mlpd_status status = mlpd_open_file(&d, argc > 1 ? argv[1] : "output.mlpd", NULL);
    while (mlpd_can_continue(status)) {
        if ((status = mlpd_next_event(&d, &e)) == MLPD_OK)
            printf("%llu ns %s\n", (unsigned long long)e.time, mlpd_kind_name(e.kind));
        else if (mlpd_can_continue(status))
            fprintf(stderr, "warning: %s\n", mlpd_last_error(&d)->message);
    }
    if (status != MLPD_END) fprintf(stderr, "error: %s\n", mlpd_last_error(&d)->message);
    mlpd_close(&d);
    return status != MLPD_END;
}
