#include "commands/heap_reports.h"

#include "output/heap_json.h"
#include "output/heap_text.h"

void report_heapshot(HeapView view, Log *log, const Heapshots *shots, const Heapshot *shot) {
    Labels labels = {.names = &log->names};
    HeapSummary summary;
    heap_summary_read(&summary, log, shot, &labels);
    if (view.as_json)
        write_heap_json(shots, &summary);
    else
        print_heap(log, shots, &summary, view.top);
    heap_summary_free(&summary);
    labels_free(&labels);
}

int64_t report_heap_growth(HeapView view, Log *log, const Heapshots *shots, const Heapshot *from,
                           const Heapshot *to) {
    Labels labels = {.names = &log->names};
    HeapGrowth growth;
    heap_growth_read(&growth, log, shots, from, to, &labels);
    if (view.as_json)
        write_heap_growth_json(&growth);
    else
        print_heap_growth(log, &growth, view.top);
    int64_t bytes = difference(growth.shots[0].bytes, growth.shots[1].bytes);
    heap_growth_free(&growth);
    labels_free(&labels);
    return bytes;
}
