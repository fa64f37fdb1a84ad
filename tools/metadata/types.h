/* Types, from signatures and from a log's names, known only as far as a layout needs. Equal types
   have the same address. NULL is a type that is not known, for which program->missed may be why. */
#ifndef METADATA_TYPES_H
#define METADATA_TYPES_H

#include "metadata/class_names.h"
#include "metadata/program.h"

typedef enum TypeKind {
    TYPE_NUMBER,    /* or a pointer */
    TYPE_REFERENCE, /* whose class need not be found, so that List<Unknown> has a layout */
    TYPE_INSTANCE,  /* a definition with its arguments */
    TYPE_PENDING    /* an argument, which is looked for only if a field has it by value */
} TypeKind;

typedef enum Referent { ANY_OBJECT, A_STRING, AN_ARRAY, A_CLASS } Referent;

typedef struct Type {
    TypeKind kind;
    uint32_t size; /* of a number; 0 for that of a pointer */
    Referent referent;
    const Module *module; /* with `row` and `argument_count`, what refers to A_CLASS */
    Row row;
    const TypeDef *definition;
    const struct Type **arguments;
    size_t argument_count;
    Spelling spelling;         /* of one that is pending */
    const ImageFile *missed;   /* of one that is pending and has no spelling */
    struct Layout *layouts[2]; /* of layouts.c */
} Type;

/* A definition with the arguments that a name gives it. The name must last. */
const Type *instance_named(Program *program, const TypeDef *definition, const ClassName *name);

/* What a field or an element is if it has the class of this name: never pending. */
const Type *value_named(Program *program, Spelling name);

/* The same for a FIELD of an instance. */
const Type *type_of_field(Program *program, const Type *instance, Row field);

/* Whether its base is one that has no fields: none, Object, ValueType or Enum. */
bool has_plain_base(const TypeDef *definition);
bool is_struct(const TypeDef *definition);
const Type *base_of(Program *program, const Type *instance);

/* False only if an object of this class surely cannot be in a field of this type. */
bool can_refer_to(Program *program, const Type *reference, const char *class_name);

#endif
