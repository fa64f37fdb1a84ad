/* Draws a document for a terminal. */
#ifndef FORMATS_DOCUMENT_TEXT_H
#define FORMATS_DOCUMENT_TEXT_H

#include "formats/document.h"

/* Lines keep within `width` columns, unless a table's numbers alone need more. */
void write_document_text(FILE *out, const Document *document, size_t width);

#endif
