/* How every report on the heap shows shots, owners and chains. */
#ifndef REPORTS_OWNERS_H
#define REPORTS_OWNERS_H

#include "formats/document.h"
#include "formats/json.h"
#include "heap/summary.h"

/* A text in the making. It starts as all zero, and its items are the caller's to free. */
typedef ARRAY(char) Phrase;
void phrase_add(Phrase *phrase, const char *text);

/* -- Shots -- */

/* Such as "3", "3 (cut)" or "3 (at exit)". */
Formatted format_shot(const Heapshot *shot);

/* Findings on what the shot cannot tell, if there is any such thing. Returns whether most of its
   `bytes` have no known owner. */
bool add_shot_caveats(Document *document, const Recording *recording, const Heapshot *shot,
                      RootGaps gaps, uint64_t bytes);

/* The members `shot`, `time`, `state` and `at_exit`; and those with the summary's totals. */
void write_shot(Json *json, const Heapshot *shot);
void write_shot_totals(Json *json, const HeapSummary *summary);

/* -- Owners and chains -- */

#define ALL_THREADS "the stacks and statics of many threads together"

/* These are short enough for one line, and the caller frees them. */
char *describe_owner(const Labels *labels, const OwnerSummary *owner);
char *describe_class(const Labels *labels, Label class_name);

/* Such as ", mostly through 150 Connection objects", for the link that says most; "" for an empty
 * chain. */
char *describe_chain(Labels *labels, const Chain *chain);

/* An owner's branches get rows of their own, up to MOST_PARTS, if several have this part of all
   that a table is about: a twentieth. */
enum { MOST_PARTS = 4, LEAST_PART = 20 };

/* A cell with an owner and its chain. The chain may be NULL. */
void table_owner_cell(Table *table, Labels *labels, const OwnerSummary *owner, const Chain *chain);

/* A further row, for one of the branches of the owner above. */
void table_part_row(Table *table, Labels *labels, Formatted amount, const Chain *chain);

/* Explains a kind of owner, unless it needs no words or the document has them: in a note, or after
   a finding that names one of the runtime's own. */
void add_kind_note(Document *document, const char *kind);
void add_kind_finding(Document *document, const OwnerSummary *owner);

/* The members `name`, `kind` and, for a set, `holders` and `more_holders`; and `chain`. */
void write_owner(Json *json, const Labels *labels, const OwnerSummary *owner);
void write_chain(Json *json, const Labels *labels, const Chain *chain);

/* The members `class`, `count` and `retained`. */
void write_branch(Json *json, const Labels *labels, const Branch *branch);

#endif
