#include "commands/output.h"

#include "formats/document_text.h"
#include "system/system.h"

enum { PIPE_COLUMNS = 120 };

void print_document(Document *document) {
    size_t columns = system_terminal_columns();
    write_document_text(stdout, document, columns ? columns : PIPE_COLUMNS);
    document_free(document);
}
