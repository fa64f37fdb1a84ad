/* How every report on the heap shows places, and the routes from them. */
#ifndef REPORTS_PLACES_H
#define REPORTS_PLACES_H

#include "base/name_fit.h"
#include "formats/out.h"
#include "heap/routes.h"

/* These are short enough to stand in a line with others. */
const char *describe_class(const Labels *labels, Label class_name);
const char *describe_place(const Recording *recording, Field field);

/* What follows a holder's name: ".all", "+16" or "". */
const char *field_suffix(const Recording *recording, Field field);

/* As JSON has it: whole, and without "static". */
const char *place_key(const Recording *recording, Field field);

/* Such as "Hub.all -> List<Session> -> Session[] -> Session". Unless `has_every_field`, those of
   collections are left out, and so are the library's that have no name. */
const char *describe_route(const Recording *recording, const Route *route, bool has_every_field);

/* Only in JSON: the list `steps`, without the first. */
void out_steps(Out *out, const Recording *recording, const Route *route);

/* Joins the next of `count` names to those before it, as in "a, b and c". */
const char *join_names(const char *so_far, const char *name, size_t index, size_t count);

/* A sentence on a kind of root, or NULL if it needs none. */
const char *explain_kind(const char *kind);

/* The same as a note, unless the document has it. */
void out_kind_note(Out *out, const char *kind);

#endif
