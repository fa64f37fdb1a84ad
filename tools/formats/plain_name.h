/* Names for export formats that have no escapes, and whose viewers print them as they are. */
#ifndef FORMATS_PLAIN_NAME_H
#define FORMATS_PLAIN_NAME_H

/* A copy with '?' for each control character, for bytes that are not UTF-8, and for an empty name.
   The caller releases it. */
char *make_plain_name(const char *text);

#endif
