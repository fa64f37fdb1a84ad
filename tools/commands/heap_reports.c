#include "commands/heap_reports.h"

#include "output/heap_json.h"
#include "output/heap_text.h"

void report_heapshot(HeapView view, Log *log, const Heapshots *shots, const Heapshot *shot) {
    HeapSummary summary;
    heap_summary_read(&summary, log, shot, log_recording(log)->labels);
    if (view.as_json)
        write_heap_json(shots, &summary);
    else
        print_heap(log, shots, &summary, view.top);
    heap_summary_free(&summary);
}

int64_t report_heap_growth(HeapView view, Log *log, const Heapshots *shots, const Heapshot *from,
                           const Heapshot *to) {
    HeapGrowth growth;
    heap_growth_read(&growth, log, shots, from, to, log_recording(log)->labels);
    if (view.as_json)
        write_heap_growth_json(&growth);
    else
        print_heap_growth(log, &growth, view.top);
    int64_t bytes = difference(growth.shots[0].bytes, growth.shots[1].bytes);
    heap_growth_free(&growth);
    return bytes;
}
