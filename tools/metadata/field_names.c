#include "metadata/field_names.h"

#include "metadata/layouts.h"

enum { STEPS_FOR_A_QUESTION = 1024 };

/* The objects of a class, or its statics, or the thread statics of all classes. */
typedef struct Holder {
    Label class_name;
    FieldKind kind;
    ARRAY(const Layout *) layouts; /* one for each class of that name; none unless all are known */
    Field element;                 /* of an array, if its size is not 0 */
    MissingFile missed;            /* why there are none */
    bool is_refuted;               /* the log has shown that they are wrong */
} Holder;

typedef struct Answer {
    Slot slot;        /* without a path unless all layouts agree */
    bool is_possible; /* some layout has a reference there */
} Answer;

typedef struct FieldNames {
    Program program;
    NamingGaps gaps;
    ARRAY(Holder *) holders; /* by Label and FieldKind */
    KEYED(Answer) answers;
    Map static_bytes; /* by the hash of a class's name */
    Layout thread_statics;
    ARRAY(const VtableLoad *) thread_static_owners; /* for each of its fields */
    uint64_t first_unload;                          /* of a domain */
} FieldNames;

static const char *class_of_vtable(const Recording *recording, const VtableLoad *vtable) {
    const ClassLoad *classes = recording->assemblies.loads.classes.items;
    return vtable->class_load ? name_of_class_load(recording, &classes[vtable->class_load - 1])
                              : "";
}

FieldNames *field_names_begin(const Recording *recording, ModuleFinder *find, void *finder) {
    const Loads *loads = &recording->assemblies.loads;
    FieldNames *names = allocate(1, sizeof *names);
    names->program = (Program){.recording = recording, .find = find, .finder = finder};
    program_begin(&names->program);
    for (size_t i = 0; i < loads->vtables.count; i++) {
        const VtableLoad *vtable = &loads->vtables.items[i];
        const char *name = vtable->static_bytes ? class_of_vtable(recording, vtable) : NULL;
        if (name)
            *map_insert(&names->static_bytes, hash_bytes(name, strlen(name))) =
                vtable->static_bytes;
    }
    names->first_unload = UINT64_MAX;
    for (size_t i = 0; i < loads->domain_unloads.count; i++)
        names->first_unload = LESSER(names->first_unload, loads->domain_unloads.items[i].time);
    return names;
}

/* -- Layouts -- */

static void refute(const FieldNames *names, Holder *holder) {
    const Recording *recording = names->program.recording;
    const char *name = label_text(recording->labels, holder->class_name);
    holder->is_refuted = true;
    holder->missed = (MissingFile){name ? assembly_of(&recording->assemblies, name) : NULL,
                                   "the one that was read does not fit the log"};
}

static void lay_out_class(FieldNames *names, Holder *holder, const char *text) {
    Program *program = &names->program;
    ClassName name = parse_class_name((Spelling){text, strlen(text)});
    if (name.is_array) {
        holder->element = (Field){.type = value_named(program, name.element), .count = 1};
        measure_field(program, &holder->element);
        return;
    }
    Namesakes found = find_namesakes(program, name.key);
    for (size_t i = 0; i < found.count && holder->layouts.count == i; i++) {
        const Type *type = instance_named(program, found.items[i], &name);
        const Layout *layout = holder->kind == STATIC_FIELD ? static_layout(program, type)
                                                            : object_layout(program, type);
        if (layout) ARRAY_PUSH(holder->layouts, layout);
    }
    if (holder->layouts.count < found.count) holder->layouts.count = 0;
    const uint64_t *bytes = map_find(&names->static_bytes, hash_bytes(text, strlen(text)));
    if (holder->kind == STATIC_FIELD && holder->layouts.count == 1 && bytes &&
        *bytes != holder->layouts.items[0]->size)
        refute(names, holder);
}

static bool add_thread_statics_of(FieldNames *names, const VtableLoad *vtable) {
    Program *program = &names->program;
    const Loads *loads = &program->recording->assemblies.loads;
    const char *text = class_of_vtable(program->recording, vtable);
    ClassName name = parse_class_name((Spelling){text, strlen(text)});
    if (name.is_array || name.is_pointer) return true;
    const Image *image =
        *text ? image_of_class(loads, &loads->classes.items[vtable->class_load - 1]) : NULL;
    const Module *module = image ? module_of_image(program, image) : NULL;
    if (!module || !module->thread_statics.count) return module != NULL;
    const TypeDef *type = type_by_key(module, name.key);
    program->steps_left += STEPS_FOR_A_QUESTION;
    return type && !type->namesake &&
           add_thread_statics(program, &names->thread_statics,
                              instance_named(program, type, &name));
}

static int compare_beginnings(const void *left, const void *right) {
    return COMPARE(((const VtableLoad *)left)->begun, ((const VtableLoad *)right)->begun);
}

/* Each vtable takes the next places in every thread's region. So nothing is known after a class
   that cannot be read, after an unload has freed places, or if events may have been lost. */
static void lay_out_thread_statics(FieldNames *names, Holder *holder) {
    enum { RESERVED_POINTERS = 8, REGION_SIZE = 1024 };
    const Recording *recording = names->program.recording;
    const Loads *loads = &recording->assemblies.loads;
    Layout *layout = &names->thread_statics;
    ARRAY(VtableLoad) vtables = {0};
    for (size_t i = 0; i < loads->vtables.count && !recording->damage.count; i++)
        ARRAY_PUSH(vtables, loads->vtables.items[i]);
    ARRAY_SORT(vtables, compare_beginnings);
    layout->size = (uint64_t)RESERVED_POINTERS * recording->header.pointer_size;
    for (size_t i = 0; i < vtables.count && layout->size < REGION_SIZE; i++) {
        names->program.missed = NULL;
        if (vtables.items[i].begun >= names->first_unload) break;
        if (!add_thread_statics_of(names, &vtables.items[i])) break;
        while (names->thread_static_owners.count < layout->fields.count)
            ARRAY_PUSH(names->thread_static_owners, &vtables.items[i]);
    }
    while (layout->fields.count &&
           ARRAY_LAST(layout->fields).offset + ARRAY_LAST(layout->fields).size >= REGION_SIZE)
        layout->fields.count--;
    ARRAY_PUSH(holder->layouts, layout);
}

static Holder *holder_of(FieldNames *names, FieldKind kind, Label class_name) {
    size_t index = (size_t)class_name * FIELD_KIND_COUNT + kind;
    while (names->holders.count <= index) ARRAY_PUSH(names->holders, NULL);
    if (names->holders.items[index]) return names->holders.items[index];

    Program *program = &names->program;
    Holder *holder = names->holders.items[index] = allocate(1, sizeof *holder);
    *holder = (Holder){.class_name = class_name, .kind = kind};
    program->missed = NULL;
    program->steps_left += STEPS_FOR_A_QUESTION;
    if (kind == THREAD_STATIC_FIELD)
        lay_out_thread_statics(names, holder);
    else if (class_name)
        lay_out_class(names, holder, label_text(program->recording->labels, class_name));
    bool is_whole = kind != THREAD_STATIC_FIELD && (holder->layouts.count || holder->element.size);
    if (!is_whole && program->missed)
        holder->missed = (MissingFile){program->missed->image, program->missed->reason};
    return holder;
}

/* -- Slots -- */

static uint32_t elements_begin(const FieldNames *names) {
    return 4u * names->program.recording->header.pointer_size; /* whatever the array's rank */
}

static uint32_t in_first_element(const FieldNames *names, const Holder *holder, uint32_t offset) {
    uint32_t begin = elements_begin(names);
    if (!holder->element.size || offset < begin) return offset;
    return begin + (offset - begin) % (uint32_t)holder->element.size;
}

static Answer find_answer(FieldNames *names, const Holder *holder, uint32_t offset) {
    Program *program = &names->program;
    Answer answer = {0};
    program->steps_left += STEPS_FOR_A_QUESTION;
    if (holder->element.size && offset >= elements_begin(names))
        answer.slot = slot_in_field(program, &holder->element, offset - elements_begin(names));
    answer.is_possible = answer.slot.path != NULL;
    for (size_t i = 0; i < holder->layouts.count; i++) {
        Slot slot = slot_in_layout(program, holder->layouts.items[i], offset);
        bool agrees = slot.path && answer.slot.path && strcmp(slot.path, answer.slot.path) == 0;
        answer.is_possible |= slot.path != NULL;
        answer.slot = !i ? slot : (Slot){agrees ? slot.path : NULL, NULL};
    }
    return answer;
}

static Answer answer_for(FieldNames *names, const Holder *holder, uint32_t offset) {
    return *KEYED_ITEM(names->answers, hash_number((uintptr_t)holder) + offset,
                       find_answer(names, holder, offset));
}

static FieldName name_of(const Recording *recording, FieldKind kind, Label class_name,
                         uint32_t offset) {
    FieldNames *names = recording->field_names;
    FieldName name = {NULL, class_name, offset, false};
    if (!names || offset == UINT32_MAX) return name;
    const Holder *holder = holder_of(names, kind, class_name);
    uint32_t first = in_first_element(names, holder, offset);
    name.text = holder->is_refuted ? NULL : answer_for(names, holder, first).slot.path;
    if (name.text) {
        name.offset = first;
        name.is_verified = recording->assemblies.loads.images.count &&
                           recording->assemblies.loads.images.items[0].mvid;
        names->gaps.has_unverified |= *name.text && !name.is_verified;
    } else if (holder->missed.image) {
        const char *file = holder->missed.image->name;
        (void)KEYED_ITEM(names->gaps.missing, hash_bytes(file, strlen(file)), holder->missed);
    }
    return name;
}

FieldName name_field(const Recording *recording, Label class_name, uint32_t offset) {
    return name_of(recording, INSTANCE_FIELD, class_name, offset);
}

FieldName name_static(const Recording *recording, Label class_name, uint32_t offset) {
    return name_of(recording, STATIC_FIELD, class_name, offset);
}

/* The vtable that has this place, unless the place may have gone to another by then. */
static const VtableLoad *owner_of_thread_static(FieldNames *names, uint32_t offset, uint64_t time) {
    holder_of(names, THREAD_STATIC_FIELD, NO_LABEL);
    const Fields *fields = &names->thread_statics.fields;
    size_t count = count_keys_up_to(fields->items, fields->count, sizeof(Field), 0, offset);
    if (!count || offset >= ARRAY_LAST(*fields).offset + ARRAY_LAST(*fields).size) return NULL;
    const VtableLoad *const *owners = names->thread_static_owners.items;
    bool is_of_first_domain = owners[count - 1]->domain == owners[0]->domain;
    return time < names->first_unload || is_of_first_domain ? owners[count - 1] : NULL;
}

FieldName name_thread_static(const Recording *recording, uint32_t offset, uint64_t time) {
    FieldName name = name_of(recording, THREAD_STATIC_FIELD, NO_LABEL, offset);
    const VtableLoad *owner =
        name.text ? owner_of_thread_static(recording->field_names, offset, time) : NULL;
    if (!owner) return (FieldName){NULL, NO_LABEL, offset, false};
    name.class_name = label_of_lasting_text(recording->labels, class_of_vtable(recording, owner));
    return name;
}

const NamingGaps *naming_gaps(const Recording *recording) {
    static const NamingGaps none;
    return recording->field_names ? &recording->field_names->gaps : &none;
}

/* -- Checks. They cannot see a renaming or a swap of like fields; only the MVID does. -- */

/* An object in a heapshot has the size of its slot in the heap, which can be half as much again. */
static bool fits_slot(const Layout *layout, uint64_t size) {
    uint64_t least = (layout->size + 7) / 8 * 8;
    return size >= least && size <= GREATER(least + 8, least + least / 2);
}

bool check_object(const Recording *recording, Label class_name, uint64_t size) {
    Holder *holder = holder_of(recording->field_names, INSTANCE_FIELD, class_name);
    bool fits = holder->element.size || !holder->layouts.count;
    for (size_t i = 0; i < holder->layouts.count; i++)
        fits |= fits_slot(holder->layouts.items[i], size);
    if (!fits && !holder->is_refuted) refute(recording->field_names, holder);
    if (holder->element.size)
        return holder->element.type->kind == TYPE_INSTANCE && !holder->is_refuted;
    return holder->layouts.count && !holder->is_refuted;
}

void check_reference(const Recording *recording, FieldKind kind, Label class_name, uint32_t offset,
                     Label target) {
    FieldNames *names = recording->field_names;
    Holder *holder = holder_of(names, kind, class_name);
    if (holder->is_refuted || !(holder->layouts.count || holder->element.size)) return;
    if (kind == THREAD_STATIC_FIELD && !owner_of_thread_static(names, offset, UINT64_MAX)) return;
    Answer answer = answer_for(names, holder, in_first_element(names, holder, offset));
    names->program.steps_left += DEEPEST_TYPE;
    if (!answer.is_possible ||
        (answer.slot.type &&
         !can_refer_to(&names->program, answer.slot.type, label_text(recording->labels, target))))
        refute(names, holder);
}
