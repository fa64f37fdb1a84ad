/* A page that needs no other file: the style and script of tools/page/, and the data that they
   draw. The data is the only part that holds text from a log. */
#ifndef FORMATS_HTML_H
#define FORMATS_HTML_H

#include "formats/document.h"
#include "formats/json.h"

/* Write one value between these two, with a Json that is_in_html. The page allows no script or
   style but those marked with `nonce`, which the log's author must not be able to guess. */
void html_begin(Sink *out, uint64_t nonce);
void html_end(Sink *out, uint64_t nonce);

/* A string as the page shows it: without controls, and cut if it is absurdly long. */
void html_string(Json *json, const char *key, const char *text);

/* An array of the Blocks of tools/page/data.js. Tables keep their first `most_rows`, and the
   number of blocks is limited in proportion. */
void html_document(Json *json, const char *key, const Document *document, size_t most_rows);

#endif
