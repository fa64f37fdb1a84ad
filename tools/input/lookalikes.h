/* What people have in place of a log, known by its bytes. Each result completes "FILE: ", and gives
   the cause and the remedy. */
#ifndef INPUT_LOOKALIKES_H
#define INPUT_LOOKALIKES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For the start of an input. An archive can hold a log that is readable as it lies. These return
   NULL if they do not know it. */
const char *explain_archive(const uint8_t *bytes, size_t size);
const char *explain_headerless(const uint8_t *bytes, size_t size);

/* For binary data that may have been handled as text. It is only a suspicion, which damage has to
   confirm. */
const char *explain_translation(const uint8_t *bytes, size_t size);

/* Whether further bytes could still make explain_translation speak of line ends. */
bool lacks_bare_line_feed(const uint8_t *bytes, size_t size);

#endif
