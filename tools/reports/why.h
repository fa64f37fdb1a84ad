/* `mlpd why`: who holds some objects. The filter chooses owners, and ranks the paths. */
#ifndef REPORTS_WHY_H
#define REPORTS_WHY_H

#include "formats/document.h"
#include "formats/json.h"
#include "heap/holders.h"
#include "heap/origins.h"

typedef struct Explanation {
    const HeapHolders *found;
    uint32_t object;  /* if one was asked for by its address, and else NO_NODE */
    Origins *origins; /* of that one; NULL if the log has no allocations */
} Explanation;

void report_why(Document *document, const Explanation *why, const Filter *filter, uint64_t top);
void report_why_json(Json *json, const char *key, const Explanation *why, const Filter *filter);

/* why_object.c: the part on that one object. In JSON, it adds members. */
void add_object_details(Document *document, const Explanation *why, uint64_t top);
void write_object_details(Json *json, const Explanation *why);

#endif
