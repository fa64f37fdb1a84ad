/* Prints the count and bytes of each class in each heapshot.
   cc -I. examples/heap_dump.c && ./a.out LOG      (from mlpd record --for leaks) */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"

#include "tally.h" /* beside this file */

int main(int argc, char **argv) {
    mlpd_options options = {.kinds = MLPD_KIND_BIT(MLPD_HEAP_BEGIN) | MLPD_KIND_BIT(MLPD_HEAP_END) |
                                     MLPD_KIND_BIT(MLPD_HEAP_OBJECT)};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_names names;
    mlpd_status status;
    Tally classes = {0};
    int shots = 0, is_whole = 1;
    mlpd_names_init(&names, NULL);
    /* If either fails, mlpd_next_event repeats the failure. */
    mlpd_open_file(&d, argc > 1 ? argv[1] : "output.mlpd", &options);
    mlpd_names_attach(&names, &d);
    do {
        if ((status = mlpd_next_event(&d, &e)) != MLPD_OK) {
            if (status != MLPD_END) fprintf(stderr, "%s\n", mlpd_last_error(&d)->message);
            if (status != MLPD_END) is_whole = 0;
        } else if (e.kind == MLPD_HEAP_BEGIN) {
            classes.count = 0;
        } else if (e.kind == MLPD_HEAP_END) {
            printf("heapshot %d\n", ++shots);
            tally_print(&classes, "class", SIZE_MAX);
        } else if (e.as.heap_object.size) { /* else it only continues the one before */
            const char *name = mlpd_names_type(&names, e.as.heap_object.type, e.time);
            tally_add(&classes, name, e.as.heap_object.size);
        }
    } while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING);
    mlpd_close(&d);
    mlpd_names_free(&names);
    free(classes.rows);
    return !is_whole;
}
