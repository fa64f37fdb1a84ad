/* What a report that names fields has to say about the files behind the names. */
#ifndef REPORTS_FIELD_NOTES_H
#define REPORTS_FIELD_NOTES_H

#include "formats/out.h"
#include "metadata/field_names.h"

/* Which files would have named the fields that were left as offsets, and whether any name is
   unverified. Call it once, after all names have been asked for. */
Texts field_notes(const Recording *recording);

/* JSON gets nothing. */
void out_field_notes(Out *out, const Recording *recording);

#endif
