/* Prints the methods that allocate most, and the classes that are allocated most.
   cc -I. examples/alloc_sites.c && ./a.out LOG      (recorded with mlpd record --for alloc) */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "tally.h" /* beside this file */

int main(int argc, char **argv) {
    mlpd_options options = {.kinds = MLPD_KIND_BIT(MLPD_ALLOC)};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    mlpd_status status;
    Tally methods = {0}, classes = {0};
    int is_whole = 1;
    mlpd_names_init(&names, NULL);
    /* If either fails, mlpd_next_event repeats the failure. */
    mlpd_open_file(&d, argc > 1 ? argv[1] : "output.mlpd", &options);
    mlpd_names_attach(&names, &d);
    do {
        if ((status = mlpd_next_event(&d, &e)) == MLPD_OK) {
            /* Named at once, because an id can mean something else later. */
            const mlpd_alloc *a = &e.as.alloc;
            tally_add(&methods, mlpd_names_site(&names, a->frames, a->frame_count, e.time),
                      a->size);
            tally_add(&classes, mlpd_names_type(&names, a->type, e.time), a->size);
        } else if (status != MLPD_END) {
            fprintf(stderr, "%s\n", mlpd_last_error(&d)->message);
            is_whole = 0;
        }
    } while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING);
    if (mlpd_get_header(&d)) {
        tally_print(&methods, "method", 20);
        tally_print(&classes, "class", 20);
    }
    mlpd_close(&d);
    mlpd_names_free(&names);
    return !is_whole;
}
