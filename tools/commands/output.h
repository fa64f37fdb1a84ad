/* Reports on standard output. */
#ifndef COMMANDS_OUTPUT_H
#define COMMANDS_OUTPUT_H

#include "formats/document.h"
#include "formats/json.h"

/* Draws a document on stdout, as wide as the terminal or 120 columns in a pipe, and frees it. */
void print_document(Document *document);

#endif
