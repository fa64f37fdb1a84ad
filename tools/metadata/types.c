#include "metadata/types.h"

/* How a type starts in a signature. */
/* clang-format off */
enum {
    CODE_VOID = 0x01, CODE_STRING = 0x0e, CODE_POINTER, CODE_BY_REFERENCE, CODE_STRUCT, CODE_CLASS,
    CODE_PARAMETER, CODE_MATRIX, CODE_GENERIC, CODE_TYPED_REFERENCE, CODE_INTPTR = 0x18,
    CODE_UINTPTR, CODE_FUNCTION = 0x1b, CODE_OBJECT, CODE_ARRAY, CODE_REQUIRED = 0x1f, CODE_OPTIONAL
};

static const struct { const char *name; uint8_t size; } built_in[] = {
    [CODE_VOID] = {"System.Void", 1}, {"System.Boolean", 1}, {"System.Char", 2},
    {"System.SByte", 1}, {"System.Byte", 1}, {"System.Int16", 2}, {"System.UInt16", 2},
    {"System.Int32", 4}, {"System.UInt32", 4}, {"System.Int64", 8}, {"System.UInt64", 8},
    {"System.Single", 4}, {"System.Double", 8}, {"System.String", 0},
    [CODE_INTPTR] = {"System.IntPtr", 0}, {"System.UIntPtr", 0},
    [CODE_OBJECT] = {"System.Object", 0}};
/* clang-format on */

enum { MOST_ARGUMENTS = 64 };

static const Type *intern(Program *program, Type type) {
    const uint64_t parts[] = {type.kind,
                              type.size,
                              type.referent,
                              (uintptr_t)type.module,
                              (uint64_t)type.row.number << 8 | type.row.table,
                              (uintptr_t)type.definition,
                              type.argument_count,
                              (uintptr_t)type.missed};
    size_t argument_bytes = type.arguments ? type.argument_count * sizeof(void *) : 0;
    uint64_t key = hash_bytes((const char *)parts, sizeof parts);
    if (argument_bytes) key ^= hash_bytes((const char *)type.arguments, argument_bytes);
    if (type.spelling.length) key ^= hash_bytes(type.spelling.text, type.spelling.length);
    uint64_t *known = map_insert(&program->types, key);
    if (!*known) {
        Type *copy = allocate(1, sizeof type + argument_bytes);
        *copy = type;
        if (type.arguments) copy->arguments = memcpy(copy + 1, type.arguments, argument_bytes);
        *known = (uintptr_t)copy;
    }
    return (const Type *)(uintptr_t)*known; /* NOLINT(performance-no-int-to-ptr) */
}

static const Type *reference_to(Program *program, Referent referent) {
    return intern(program, (Type){.kind = TYPE_REFERENCE, .referent = referent});
}

static const Type *built_in_type(Program *program, uint32_t code) {
    if (code >= COUNT_OF(built_in) || !built_in[code].name) return NULL;
    if (code == CODE_STRING) return reference_to(program, A_STRING);
    if (code == CODE_OBJECT) return reference_to(program, ANY_OBJECT);
    return intern(program, (Type){.kind = TYPE_NUMBER, .size = built_in[code].size});
}

static const Type *instance_of(Program *program, const TypeDef *definition, const Type **arguments,
                               size_t count) {
    if (!definition || definition->parameter_count != count) return NULL;
    return intern(program, (Type){.kind = TYPE_INSTANCE,
                                  .definition = definition,
                                  .arguments = arguments,
                                  .argument_count = count});
}

/* -- Definitions -- */

static Row base_row(const TypeDef *definition) {
    return row_in(&definition->module->tables, definition->row, TYPE_BASE);
}

static bool has_base(const TypeDef *definition, const char *name) {
    return is_class_named(definition->module, base_row(definition), name);
}

bool is_struct(const TypeDef *definition) {
    return (has_base(definition, "System.ValueType") || has_base(definition, "System.Enum")) &&
           !is_class_named(definition->module, definition->row, "System.Enum");
}

bool has_plain_base(const TypeDef *definition) {
    return !base_row(definition).number || has_base(definition, "System.Object") ||
           has_base(definition, "System.ValueType") || has_base(definition, "System.Enum");
}

/* -- From a log's names -- */

const Type *instance_named(Program *program, const TypeDef *definition, const ClassName *name) {
    const Type *arguments[MOST_ARGUMENTS];
    Spelling rest = name->arguments;
    if (name->argument_count > MOST_ARGUMENTS) return NULL;
    for (size_t i = 0; i < name->argument_count; i++)
        arguments[i] =
            intern(program, (Type){.kind = TYPE_PENDING, .spelling = take_argument(&rest)});
    return instance_of(program, definition, arguments, name->argument_count);
}

static bool is_spelled(Spelling spelling, const char *text) {
    return strlen(text) == spelling.length && memcmp(spelling.text, text, spelling.length) == 0;
}

const Type *value_named(Program *program, Spelling spelling) {
    enum { BYTES_IN_A_STEP = 64 };
    if (!spend_steps(program, 1 + spelling.length / BYTES_IN_A_STEP)) return NULL;
    for (uint32_t code = 0; code < COUNT_OF(built_in); code++)
        if (built_in[code].name && is_spelled(spelling, built_in[code].name))
            return built_in_type(program, code);
    ClassName name = parse_class_name(spelling);
    if (name.is_array) return reference_to(program, AN_ARRAY);
    if (name.is_pointer) return built_in_type(program, CODE_INTPTR);
    Namesakes found = find_namesakes(program, name.key);
    for (size_t i = 0; i < found.count; i++)
        if (is_struct(found.items[i]))
            return found.count == 1 ? instance_named(program, found.items[0], &name) : NULL;
    if (found.count != 1) return found.count ? reference_to(program, ANY_OBJECT) : NULL;
    return intern(program, (Type){.kind = TYPE_REFERENCE,
                                  .referent = A_CLASS,
                                  .module = found.items[0]->module,
                                  .row = found.items[0]->row});
}

/* -- From signatures -- */

typedef struct SignatureReader {
    Program *program;
    const Type *context; /* the instance in whose module it is, and whose arguments it can name */
    Span bytes;
    unsigned depth;
} SignatureReader;

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_TYPE */
static const Type *read_type(SignatureReader *reader);

static void skip_numbers(SignatureReader *reader) {
    uint32_t count = take_packed(&reader->bytes);
    reader->bytes.is_bad |= !spend_steps(reader->program, LESSER(count, reader->bytes.size));
    for (; count && !reader->bytes.is_bad; count--) take_packed(&reader->bytes);
}

/* A rank, and lists of sizes and of lower bounds. */
static void skip_array_shape(SignatureReader *reader) {
    take_packed(&reader->bytes);
    skip_numbers(reader);
    skip_numbers(reader);
}

/* A convention, a count of parameters, the result, and the parameters. */
static void skip_function(SignatureReader *reader) {
    take(&reader->bytes, 1);
    for (uint32_t types = take_packed(&reader->bytes) + 1; types && !reader->bytes.is_bad; types--)
        read_type(reader);
}

/* With `is_generic`, a count of arguments and those follow the row. */
static const Type *read_class(SignatureReader *reader, bool is_reference, bool is_generic) {
    Program *program = reader->program;
    const Module *module = reader->context->definition->module;
    const Type *arguments[MOST_ARGUMENTS];
    Row row = take_type_row(&reader->bytes);
    size_t count = is_generic ? take_packed(&reader->bytes) : 0;
    reader->bytes.is_bad |= count > MOST_ARGUMENTS;
    for (size_t i = 0; i < count && !reader->bytes.is_bad; i++) {
        program->missed = NULL;
        arguments[i] = read_type(reader);
        if (!arguments[i])
            arguments[i] = intern(program, (Type){.kind = TYPE_PENDING, .missed = program->missed});
    }
    if (reader->bytes.is_bad) return NULL;
    if (!is_reference)
        return instance_of(program, resolve_row(program, module, row, count), arguments, count);
    return intern(program, (Type){.kind = TYPE_REFERENCE,
                                  .referent = A_CLASS,
                                  .module = module,
                                  .row = row,
                                  .argument_count = count});
}

static const Type *read_after_code(SignatureReader *reader, uint32_t code) {
    static const char typed_reference[] = "System.TypedReference";
    Program *program = reader->program;
    switch (code) {
    case CODE_REQUIRED:
    case CODE_OPTIONAL: take_packed(&reader->bytes); return read_type(reader);
    case CODE_STRUCT:
    case CODE_CLASS: return read_class(reader, code == CODE_CLASS, false);
    case CODE_GENERIC:
        return read_class(reader, take_number(&reader->bytes, 1) == CODE_CLASS, true);
    case CODE_POINTER:
    case CODE_BY_REFERENCE: read_type(reader); return built_in_type(program, CODE_INTPTR);
    case CODE_FUNCTION: skip_function(reader); return built_in_type(program, CODE_INTPTR);
    case CODE_ARRAY:
    case CODE_MATRIX:
        read_type(reader);
        if (code == CODE_MATRIX) skip_array_shape(reader);
        return reference_to(program, AN_ARRAY);
    case CODE_TYPED_REFERENCE:
        return value_named(program, (Spelling){typed_reference, strlen(typed_reference)});
    case CODE_PARAMETER: {
        uint32_t position = take_packed(&reader->bytes);
        if (position < reader->context->argument_count) return reader->context->arguments[position];
        break;
    }
    default:
        if (built_in_type(program, code)) return built_in_type(program, code);
    }
    reader->bytes.is_bad = true;
    return NULL;
}

static const Type *read_type(SignatureReader *reader) {
    reader->bytes.is_bad |= reader->depth == DEEPEST_TYPE || !spend_steps(reader->program, 1);
    if (reader->bytes.is_bad) return NULL;
    reader->depth++;
    const Type *type = read_after_code(reader, take_number(&reader->bytes, 1));
    reader->depth--;
    return reader->bytes.is_bad ? NULL : type;
}
/* NOLINTEND(misc-no-recursion) */

const Type *type_of_field(Program *program, const Type *instance, Row field) {
    Span signature = blob_in(&instance->definition->module->tables, field, FIELD_SIGNATURE);
    const Type *type = read_type(&(SignatureReader){program, instance, span_from(signature, 1), 0});
    if (!type || type->kind != TYPE_PENDING) return type;
    program->missed = type->missed;
    return type->spelling.length ? value_named(program, type->spelling) : NULL;
}

const Type *base_of(Program *program, const Type *instance) {
    const Module *module = instance->definition->module;
    Row row = base_row(instance->definition);
    if (!spend_steps(program, 1)) return NULL;
    if (row.table != TYPE_SPEC)
        return instance_of(program, resolve_row(program, module, row, 0), NULL, 0);
    Span signature = blob_in(&module->tables, row, TYPE_SPEC_SIGNATURE);
    if (number_at(signature, 0, 1) != CODE_GENERIC) return NULL;
    return read_class(&(SignatureReader){program, instance, span_from(signature, 2), 0}, false,
                      true);
}

/* -- What a field can hold -- */

static bool takes_any_object(const TypeDef *definition) {
    enum { IS_INTERFACE = 0x20 };
    static const char *const roots[] = {"System.Object", "System.Array", "System.ValueType",
                                        "System.Enum"};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (is_class_named(definition->module, definition->row, roots[i])) return true;
    return number_in(&definition->module->tables, definition->row, TYPE_FLAGS) & IS_INTERFACE;
}

static bool may_derive_from(Program *program, const Type *type, const TypeDef *base) {
    for (unsigned depth = 0; type && depth < DEEPEST_TYPE; depth++) {
        if (type->definition == base) return true;
        if (has_plain_base(type->definition)) return false;
        type = base_of(program, type);
    }
    return true;
}

bool can_refer_to(Program *program, const Type *reference, const char *class_name) {
    /* A proxy stands for any class, and a class without a name is labelled by its address. */
    if (ends_with(class_name, ".TransparentProxy") || starts_with(class_name, "0x")) return true;
    if (reference->referent == ANY_OBJECT) return true;
    if (reference->referent == A_STRING) return strcmp(class_name, "System.String") == 0;
    ClassName name = parse_class_name((Spelling){class_name, strlen(class_name)});
    if (reference->referent == AN_ARRAY) return name.is_array;
    const TypeDef *declared =
        resolve_row(program, reference->module, reference->row, reference->argument_count);
    if (!declared || takes_any_object(declared)) return true;
    if (name.is_array) return false;
    Namesakes found = find_namesakes(program, name.key);
    for (size_t i = 0; i < found.count; i++)
        if (may_derive_from(program, instance_named(program, found.items[i], &name), declared))
            return true;
    return !found.count;
}
