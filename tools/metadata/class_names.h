/* How a log spells a class, and the key by which that is matched with a type of an assembly.

   The log joins the namespace and nested names with dots, cuts each name at its backtick, and puts
   all type arguments last: "Pair.Node<System.Int32,Mark>[]". Only classes of the runtime's start-up
   are spelled as in "Dictionary`2/Entry". A key is made of the flat name and the count of
   arguments.
 */
#ifndef METADATA_CLASS_NAMES_H
#define METADATA_CLASS_NAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A part of a text. */
typedef struct Spelling {
    const char *text;
    size_t length;
} Spelling;

/* The hash of a flat name. Start with 0 and add each of its parts, which may have a backtick. */
uint64_t extend_flat_name(uint64_t hash, const char *part);
uint64_t type_key(uint64_t flat_name, size_t argument_count);

typedef struct ClassName {
    bool is_array, is_pointer;
    Spelling element; /* of those; and the rest is then not set */
    uint64_t key;
    size_t argument_count;
    Spelling arguments; /* with commas between them; empty if the spelling lacks them */
} ClassName;

ClassName parse_class_name(Spelling name);

/* Splits off the first of a list of arguments. */
Spelling take_argument(Spelling *arguments);

#endif
