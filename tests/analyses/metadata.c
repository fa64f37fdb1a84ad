/* Layouts against the runtime's own offsets, and the reader against damaged assemblies.
   `metadata FILE` checks only that output of tests/live/Offsets.cs, with the files that it names.
 */
#include "support/assembly.h"
#include "support/fixture.h"

#define ASSEMBLIES "tests/cases/assemblies/"

static Bytes read_whole(const char *path) {
    Bytes bytes = {0};
    char chunk[4096];
    FILE *file = fopen(path, "rb");
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file));)
        append_bytes(&bytes, chunk, size);
    if (file) fclose(file);
    return bytes;
}

/* With a stand-in, that is read for Layouts.exe and nothing else is, whatever the machine has. */
static const Module *find_file(void *stand_in, const Image *image, const char **reason) {
    *reason = "not found";
    if (stand_in && strcmp(image->name, "Layouts") != 0) return NULL;
    Bytes bytes = read_whole(stand_in ? stand_in : image->path);
    size_t fault;
    const Module *module = bytes.size ? module_read(bytes.data, bytes.size, &fault) : NULL;
    free(bytes.data);
    return module;
}

/* -- Offsets -- */

typedef struct Line {
    const char *cells[5];
} Line;

typedef ARRAY(Line) Lines;

static Lines read_lines(const char *path) {
    Lines lines = {0};
    Bytes bytes = read_whole(path);
    append_bytes(&bytes, "", 1);
    for (char *at = copy_string((char *)bytes.data); *at;) {
        Line line = {{"", "", "", "", ""}};
        for (char end = '\t', i = 0; end == '\t' && i < 5; i++) {
            line.cells[(int)i] = at;
            at += strcspn(at, "\t\n");
            if ((end = *at)) *at++ = 0;
        }
        ARRAY_PUSH(lines, line);
    }
    free(bytes.data);
    return lines;
}

static uint64_t number_of(const char *text) {
    return strtoull(text, NULL, 10);
}

static uint64_t image_number(const Recording *recording, const char *path) {
    const Loads *loads = &recording->assemblies.loads;
    for (size_t i = 0; i < loads->images.count; i++)
        if (strcmp(loads->images.items[i].path, path) == 0) return i + 1;
    return 0;
}

static void record_lines(Recording *recording, Lines lines) {
    uint8_t pointer_size = (uint8_t)number_of(lines.items[0].cells[1]);
    recording_begin(recording, "", &(mlpd_header){.format = 17, .pointer_size = pointer_size});
    for (const Line *line = lines.items; line < lines.items + lines.count; line++)
        if (*line->cells[0] == 'I')
            add_image(recording, recording->assemblies.loads.images.count + 1, line->cells[1]);
    for (const Line *line = lines.items; line < lines.items + lines.count; line++)
        if (*line->cells[0] == 'C')
            add_class(recording, image_number(recording, line->cells[1]), line->cells[2]);
    recording_finish(recording);
}

static const Field *field_named(const Layout *layout, const char *name) {
    for (size_t i = 0; i < layout->fields.count; i++)
        if (strcmp(layout->fields.items[i].name, name) == 0) return &layout->fields.items[i];
    return NULL;
}

/* NULL if a log could not tell it from another class of its image. */
static const Type *type_of_line(Program *program, const Line *line) {
    const Image *images = program->recording->assemblies.loads.images.items;
    const Module *module =
        module_of_image(program, &images[image_number(program->recording, line->cells[1]) - 1]);
    ClassName name = parse_class_name((Spelling){line->cells[2], strlen(line->cells[2])});
    const TypeDef *type = module ? type_by_key(module, name.key) : NULL;
    return type && !type->namesake ? instance_named(program, type, &name) : NULL;
}

typedef struct Score {
    size_t fields, computed;
} Score;

static Score check_offsets(const char *path, const char *stand_in) {
    Lines lines = read_lines(path);
    Recording recording;
    Score score = {0};
    CHECK(lines.count > 0);
    if (!lines.items) return score;
    record_lines(&recording, lines);
    Program program = {.recording = &recording, .find = find_file, .finder = (void *)stand_in};
    program_begin(&program);
    const Layout *object = NULL, *statics = NULL;
    for (const Line *line = lines.items; line < lines.items + lines.count; line++) {
        if (*line->cells[0] == 'C') {
            subject("%s in %s", line->cells[2], path);
            program.steps_left += 1024;
            const Type *type = type_of_line(&program, line);
            object = object_layout(&program, type);
            statics = static_layout(&program, type);
            if (object && object->fields.count) CHECK(object->size == number_of(line->cells[3]));
            if (statics && statics->size) CHECK(statics->size == number_of(line->cells[4]));
            if (!stand_in && !(object && statics)) printf("no layout: %s\n", line->cells[2]);
        } else if (*line->cells[0] == 'F') {
            const Layout *layout = *line->cells[2] == 's' ? statics : object;
            const Field *field = layout ? field_named(layout, line->cells[1]) : NULL;
            score.fields++;
            score.computed += layout != NULL;
            bool is_elsewhere = *line->cells[3] == '-'; /* a static of a thread or a context */
            if (layout && CHECK(field != NULL) && field && !is_elsewhere)
                CHECK(field->offset == number_of(line->cells[3]));
        }
    }
    recording_free(&recording);
    return score;
}

/* -- Damage -- */

/* Each copy has just its size, so that a sanitizer sees a read past it. */
static size_t exercise_copy(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size ? size : 1);
    if (!copy) abort();
    size_t count = exercise_assembly(memcpy(copy, bytes, size), size);
    free(copy);
    return count;
}

static void test_damage(const char *path, size_t step) {
    Bytes file = read_whole(path);
    size_t whole = exercise_copy(file.data, file.size), harmless = 0, tries = 0;
    subject("%s", path);
    CHECK(whole >= 20);
    for (size_t at = 0; at < file.size; at += step, tries++) {
        size_t of_cut = exercise_copy(file.data, at & ~(size_t)1);
        CHECK(of_cut == 0 || of_cut == whole);
        uint8_t original = file.data[at];
        file.data[at] = at % 3 ? (uint8_t)random_number() : 0xff;
        harmless += exercise_copy(file.data, file.size) == whole;
        file.data[at] = original;
    }
    CHECK(harmless > tries / 2 && harmless < tries);
    free(file.data);
}

int main(int count, char **words) {
    static const char *const truths[] = {"tests/cases/layouts-x64.tsv",
                                         "tests/cases/layouts-x86.tsv"};
    static const char *const files[] = {ASSEMBLIES "Layouts.exe", ASSEMBLIES "Layouts.wasm"};
    if (count > 1) {
        Score score = check_offsets(words[1], NULL);
        printf("%zu of %zu fields were laid out\n", score.computed, score.fields);
        CHECK(score.computed == score.fields);
        return finish("metadata");
    }
    /* So many fields are in classes that have no struct of another assembly in them. */
    for (size_t i = 0; i < 4; i++) CHECK(check_offsets(truths[i / 2], files[i % 2]).computed >= 68);
    test_damage(files[0], 5);
    test_damage(files[1], 11);
    return finish("metadata");
}
