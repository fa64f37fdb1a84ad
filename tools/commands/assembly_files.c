#include "commands/assembly_files.h"

void prepare_field_names(Driver *driver, const HeapGraph *graph) {
    (void)driver;
    (void)graph;
}
