#include "metadata/program.h"

#include "metadata/class_names.h"

static uint64_t hash_text(const char *text) {
    return hash_bytes(text, strlen(text));
}

/* An emitted image has no file, so one entry stands for all of those. */
static ImageFile *file_of(Program *program, const Image *image) {
    return KEYED_ITEM(program->files, hash_text(image->mvid ? image->mvid : image->path),
                      (ImageFile){.image = image});
}

static bool is_emitted(const Image *image) {
    return image->mvid && !*image->mvid;
}

/* `linked` has the pairs of a key and a file that are in the index already. */
static void link_file(Program *program, Map *index, Map *linked, uint64_t key, const Image *image) {
    uint32_t file = (uint32_t)(file_of(program, image) - program->files.items);
    if ((*map_insert(linked, hash_number(key) + file))++) return;
    uint64_t *first = map_insert(index, key);
    ARRAY_PUSH(program->links, (FileLink){file, (uint32_t)*first});
    *first = program->links.count;
}

/* Before format 13 a log does not name its processor, and x86 is then the likeliest of 32 bits. */
static uint64_t align_of_long(const mlpd_header *header) {
    bool is_x86 = !header->cpu.length || strcmp(header->cpu.data, "x86") == 0;
    const char *os = header->os.length ? header->os.data : "";
    bool is_narrow = (is_x86 && strcmp(os, "windows") != 0) || strcmp(os, "ios") == 0;
    return header->pointer_size == 4 && is_narrow ? 4 : 8;
}

void program_begin(Program *program) {
    const Recording *recording = program->recording;
    const Loads *loads = &recording->assemblies.loads;
    Map linked = {0};
    program->widest_align = align_of_long(&recording->header);
    for (size_t i = 0; i < loads->images.count; i++) {
        const Image *image = &loads->images.items[i];
        program->is_dotnet |= strcmp(image->name, "System.Private.CoreLib") == 0;
        link_file(program, &program->by_name, &linked, hash_text(image->name), image);
    }
    for (size_t i = 0; i < loads->classes.count; i++) {
        const ClassLoad *class = &loads->classes.items[i];
        const char *text = name_of_class_load(recording, class);
        ClassName name = parse_class_name((Spelling){text, strlen(text)});
        if (name.is_array) name = parse_class_name(name.element);
        if (class->image && !name.is_array && !name.is_pointer)
            link_file(program, &program->by_class, &linked, name.key, image_of_class(loads, class));
    }
    map_free(&linked);
}

static const Module *module_of_file(Program *program, ImageFile *file) {
    if (is_emitted(file->image)) return NULL;
    if (!file->module && !file->reason) {
        file->module = program->find(program->finder, file->image, &file->reason);
        if (file->module) program->steps_left += file->module->size;
    }
    if (!file->module) program->missed = file;
    return file->module;
}

const Module *module_of_image(Program *program, const Image *image) {
    return module_of_file(program, file_of(program, image));
}

static const FileLink *first_link(const Program *program, const Map *index, uint64_t key) {
    const uint64_t *first = map_find(index, key);
    return first ? &program->links.items[*first - 1] : NULL;
}

/* Returns whether all that the file has of them are now in the list. */
static bool add_namesakes(Program *program, Namesakes *found, size_t file, uint64_t key) {
    const Module *module = module_of_file(program, &program->files.items[file]);
    const TypeDef *type = module ? type_by_key(module, key) : NULL;
    for (; type && found->count < MOST_NAMESAKES; type = type->namesake)
        found->items[found->count++] = type;
    return module && !type && spend_steps(program, 1);
}

Namesakes find_namesakes(Program *program, uint64_t key) {
    Namesakes found = {0};
    const FileLink *link = first_link(program, &program->by_class, key);
    for (; link; link = link->next ? &program->links.items[link->next - 1] : NULL) {
        size_t known = found.count;
        if (!add_namesakes(program, &found, link->file, key) || found.count == known)
            return (Namesakes){0};
    }
    if (found.count) return found;
    /* The log lacks the class, as when it was loaded before the profiler started. */
    for (size_t i = 0; i < program->files.count; i++)
        if (!is_emitted(program->files.items[i].image) && !add_namesakes(program, &found, i, key))
            return (Namesakes){0};
    return found;
}

/* The assembly that a TYPE_REF names, if the log has one build of that name. */
static const Module *scope_of(Program *program, const Module *module, Row row) {
    const Tables *tables = &module->tables;
    for (unsigned depth = 0; row.table == TYPE_REF && depth < DEEPEST_TYPE; depth++)
        row = row_in(tables, row, TYPE_REF_SCOPE);
    if (row.table != ASSEMBLY_REF) return NULL;
    uint64_t name = hash_text(string_in(tables, row, ASSEMBLY_REF_NAME));
    const FileLink *link = first_link(program, &program->by_name, name);
    return link && !link->next ? module_of_file(program, &program->files.items[link->file]) : NULL;
}

const TypeDef *resolve_row(Program *program, const Module *module, Row row, size_t argument_count) {
    if (row.table != TYPE_REF) return type_in_row(module, row);
    uint64_t key = type_key(flat_name_in_row(module, row), argument_count);
    const Module *scope = scope_of(program, module, row);
    const TypeDef *type = scope ? type_by_key(scope, key) : NULL;
    if (type) return type->namesake ? NULL : type;
    Namesakes found = find_namesakes(program, key);
    return found.count == 1 ? found.items[0] : NULL;
}
