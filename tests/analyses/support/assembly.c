#include "assembly.h"

static mlpd_string string_of(const char *text) {
    return (mlpd_string){text, (uint32_t)strlen(text), 0};
}

void add_image(Recording *recording, uint64_t number, const char *path) {
    recording_add(recording, &(mlpd_event){.kind = MLPD_IMAGE_LOAD,
                                           .as.image = {number, string_of(path), string_of("")}});
}

void add_class(Recording *recording, uint64_t image, const char *name) {
    uint64_t id = recording->events_of_kind[MLPD_CLASS_LOAD] + 1;
    recording_add(recording, &(mlpd_event){.kind = MLPD_CLASS_LOAD,
                                           .as.class_info = {id, image, string_of(name)}});
}

static const Module *find_the_one(void *module, const Image *image, const char **reason) {
    (void)image;
    (void)reason;
    return module;
}

static size_t count_references(Program *program, const Layout *layout) {
    enum { BYTES_LOOKED_AT = 256 };
    size_t count = 0;
    for (uint64_t offset = 0; layout && offset < LESSER(layout->size, BYTES_LOOKED_AT);
         offset += 4) {
        Slot slot = slot_in_layout(program, layout, offset);
        count += slot.path != NULL;
        if (slot.type) can_refer_to(program, slot.type, "Dog");
    }
    return count;
}

static size_t exercise_type(Program *program, const TypeDef *definition) {
    static const char arguments[] = "Outer,System.String,Pair<Inner,System.Int64>";
    ClassName name = {.argument_count = definition->parameter_count,
                      .arguments = {arguments, strlen(arguments)}};
    const Type *type = instance_named(program, definition, &name);
    add_thread_statics(program, &(Layout){0}, type);
    return count_references(program, object_layout(program, type)) +
           count_references(program, static_layout(program, type));
}

size_t exercise_assembly(const uint8_t *bytes, size_t size) {
    size_t fault, count = 0;
    const Module *module = module_read(bytes, size, &fault);
    if (fault > size) abort();
    Recording recording;
    recording_begin(&recording, "none", &(mlpd_header){.format = 17, .pointer_size = 8});
    add_image(&recording, 1, size % 2 ? "System.Private.CoreLib.dll" : "Layouts.exe");
    Program program = {.recording = &recording, .find = find_the_one, .finder = (void *)module};
    program_begin(&program);
    if (module) module_of_image(&program, recording.assemblies.loads.images.items);
    for (Row row = {TYPE_DEF, 1}; module && type_in_row(module, row); row.number++)
        count += exercise_type(&program, type_in_row(module, row));
    recording_free(&recording);
    release_arena();
    return count;
}
