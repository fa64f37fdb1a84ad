#include "commands/page_heaps.h"

#include "reports/heap.h"

static void offer_shot(Page *page, const Heapshot *shot, const char *role) {
    for (size_t i = 0; i < page->heaps.count; i++)
        if (page->heaps.items[i].shot == shot) return;
    ARRAY_PUSH(page->heaps, (PageHeap){shot, role, .tree = {0}});
}

/* The page opens on the last shot, unless most of the heap is gone by then. A finding can be about
   one more, which is the shot at exit. */
static void choose_shots(Page *page, const HeapHistory *history) {
    const Heapshot *first = history->shots.items[0], *last = ARRAY_LAST(history->shots);
    const Heapshot *peak = last;
    for (size_t i = 0; i < history->shots.count; i++)
        if (history->shots.items[i]->bytes > peak->bytes) peak = history->shots.items[i];
    if (peak->bytes / 2 > last->bytes) offer_shot(page, peak, "peak");
    offer_shot(page, last, first == last ? "" : "last");
    offer_shot(page, first, "first");
    offer_shot(page, peak, "peak");
    for (size_t i = 0; i < history->leaks.count; i++)
        if (history->leaks.items[i].to->is_at_exit)
            offer_shot(page, history->leaks.items[i].to, "at exit");
}

void read_page_heaps(Page *page, Out *sections, Driver *driver, const HeapHistory *history) {
    const Filter *filter = page->overview->filter;
    size_t count = history->shots.count;
    if (!count) return;
    const Heapshot *last = ARRAY_LAST(history->shots);
    choose_shots(page, history);
    for (PageHeap *heap = page->heaps.items; heap <= &ARRAY_LAST(page->heaps); heap++) {
        HeapGraph graph;
        HeapSummary summary;
        read_heap_graph(driver, heap->shot, false, &graph);
        heap_summarize_to(&summary, &graph, ALL_BRANCHES);
        heap_graph_free(&graph);
        heap->tree = tree_of_heap(&summary);
        if (heap->shot == last) report_heap(&sections[SECTION_HEAP], &summary, filter);
        heap_summary_free(&summary);
    }
    if (count > 1) read_heap_trend(driver, history, false, false, &page->trend);
    /* To a trend of more shots, the growth from the first to the last adds only its sites. */
    if (count == 2 || (count > 2 && has_events_of(&driver->recording, TOPIC_ALLOCATIONS)))
        show_heap_growth(&sections[SECTION_GROWTH], driver, filter, history->shots.items[0], last);
}
