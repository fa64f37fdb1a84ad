/* Prints the count and bytes of each class in each heapshot.
   cc -I. examples/heap_dump.c && ./a.out LOG      (from mlpd record --for leaks) */
#define MLPD_IMPLEMENTATION
#include "mlpd.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct Row {
    uint64_t class_id, count, bytes;
} Row;

static mlpd_names names;
static Row *rows; /* one for each object, until the shot is printed */
static size_t row_count, row_capacity;

static int by_class(const void *a, const void *b) {
    uint64_t left = ((const Row *)a)->class_id, right = ((const Row *)b)->class_id;
    return (left > right) - (left < right);
}

static int by_bytes(const void *a, const void *b) {
    uint64_t left = ((const Row *)a)->bytes, right = ((const Row *)b)->bytes;
    return left == right ? by_class(a, b) : left < right ? 1 : -1;
}

static void print_shot(uint64_t time) {
    static int number;
    size_t classes = 0;
    if (row_count) qsort(rows, row_count, sizeof *rows, by_class);
    for (size_t i = 0; i < row_count; i++) {
        if (classes && rows[classes - 1].class_id == rows[i].class_id) {
            rows[classes - 1].count++;
            rows[classes - 1].bytes += rows[i].bytes;
        } else {
            rows[classes++] = rows[i];
        }
    }
    if (classes) qsort(rows, classes, sizeof *rows, by_bytes);
    printf("heapshot %d\n%10s %12s  class\n", ++number, "count", "bytes");
    for (const Row *row = rows; classes > 0; classes--, row++) {
        const char *name = mlpd_names_class(&names, row->class_id, time);
        printf("%10llu %12llu  ", (unsigned long long)row->count, (unsigned long long)row->bytes);
        for (name = name ? name : "(unnamed)"; *name; name++) /* a log's text is untrusted */
            putchar((unsigned char)*name < ' ' || *name == 0x7f ? '?' : *name);
        putchar('\n');
    }
}

static int add_name(const mlpd_event *e) {
    return mlpd_names_add(&names, e) == MLPD_OK;
}

static int add_to_shot(const mlpd_event *e) {
    if (e->kind == MLPD_HEAP_END) print_shot(e->time);
    if (e->kind != MLPD_HEAP_OBJECT) row_count = 0;
    /* An object of size 0 only continues the references of the one before. */
    if (e->kind != MLPD_HEAP_OBJECT || e->as.heap_object.size == 0) return 1;
    if (row_count == row_capacity) {
        Row *larger = realloc(rows, (row_capacity = 2 * row_capacity + 1024) * sizeof *rows);
        if (!larger) return 0;
        rows = larger;
    }
    uint64_t class_id = mlpd_names_class_of(&names, e->as.heap_object.type, e->time);
    rows[row_count++] = (Row){class_id, 1, e->as.heap_object.size};
    return 1;
}

/* Hands the events of the first recording to `use`. Returns what went wrong, or NULL. */
static const char *read_log(const char *path, uint64_t kinds, int (*use)(const mlpd_event *)) {
    mlpd_options options = {.kinds = kinds};
    mlpd_decoder d;
    mlpd_event e;
    mlpd_open_file(&d, path, &options); /* a failure is repeated by the next call */
    mlpd_order_by_time(&d, 0);
    mlpd_status status;
    const char *problem = NULL;
    do {
        if ((status = mlpd_next_event(&d, &e)) == MLPD_OK && !use(&e)) status = MLPD_NO_MEMORY;
        if (status != MLPD_OK && status != MLPD_END)
            problem = status == MLPD_NO_MEMORY ? "out of memory" : mlpd_last_error(&d)->message;
    } while (mlpd_can_continue(status) && status != MLPD_NEW_RECORDING);
    mlpd_close(&d);
    return problem;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "output.mlpd";
    const uint64_t heap_kinds = MLPD_KIND_BIT(MLPD_HEAP_BEGIN) | MLPD_KIND_BIT(MLPD_HEAP_END) |
                                MLPD_KIND_BIT(MLPD_HEAP_OBJECT);
    mlpd_names_init(&names, NULL);
    read_log(path, MLPD_NAME_KINDS, add_name); /* first, since a name can follow its use */
    const char *problem = read_log(path, heap_kinds, add_to_shot);
    if (problem) fprintf(stderr, "%s\n", problem);
    mlpd_names_free(&names);
    free(rows);
    return problem != NULL;
}
