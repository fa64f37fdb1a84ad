/* Names that a C# compiler made, as a programmer would say them. The rules know those of Roslyn and
   of mcs, and need no assembly. Labels and JSON keep the raw names; formats/ rewrites what it
   draws.

       Server.<Accept>c__AnonStorey0          closure in Server.Accept
       Till/<Run>d__7:MoveNext ()             async Till:Run
       Till/<>c:<Fill>b__9_1 (int)            lambda #2 in Till:Fill */
#ifndef BASE_READABLE_H
#define BASE_READABLE_H

#include <stdbool.h>

/* A name alone does not always tell which method a closure is in, or whether a state machine is
   async, or that two would read the same. So give this each class and method of the logs. */
void learn_from_name(const char *name);

/* Call it before the first of those, if the arena may have been released. */
void forget_learned_names(void);

/* A copy of any text with all such names in it rewritten, or NULL if it has none. */
char *make_readable(const char *text);

/* That, or else the text itself. */
const char *readable(const char *text);

/* "Keeper" for <Keeper>k__BackingField, "this" for <>4__this; else the name itself. */
const char *readable_field(const char *name);

#endif
