/* Reads what the page shows of the heap. */
#ifndef COMMANDS_PAGE_HEAPS_H
#define COMMANDS_PAGE_HEAPS_H

#include "commands/heapshots.h"
#include "reports/page.h"

/* Fills the page's heaps and trend, and the sections on the last shot and on growth. */
void read_page_heaps(Page *page, Out *sections, Driver *driver, const HeapHistory *history);

#endif
