/* The assemblies of a recording together: which of them has a class of some name.

   Mono loads every class that a layout depends on, and the log says from which image. So only those
   files are read, and a type that was forwarded is found where it really is. */
#ifndef METADATA_PROGRAM_H
#define METADATA_PROGRAM_H

#include "metadata/finder.h"
#include "metadata/module.h"
#include "model/recording.h"

typedef struct ImageFile {
    const Image *image;
    const Module *module;
    const char *reason; /* once it has been looked for in vain */
} ImageFile;

typedef struct FileLink {
    uint32_t file, next; /* an index into `files`; and the next link from 1, or 0 */
} FileLink;

/* Start it as `{.recording = ..., .find = ..., .finder = ...}`, and call program_begin. */
typedef struct Program {
    const Recording *recording;
    ModuleFinder *find;
    void *finder;
    const ImageFile *missed; /* the latest that was needed and could not be read */
    /* A few bytes can describe endless work, so there is one step for each byte of metadata that is
       read, and what callers add for each question. Without steps, answers are unknown. */
    uint64_t steps_left;
    /* The runtime's ways. */
    bool is_dotnet;        /* .NET's fork of Mono */
    uint64_t widest_align; /* that of a long */
    /* Private. */
    unsigned depth;         /* of layouts.c */
    KEYED(ImageFile) files; /* one for all images of one build */
    ARRAY(FileLink) links;
    Map by_class, by_name; /* to the first link */
    Map types;             /* of types.c */
} Program;

void program_begin(Program *program);

static inline const char *name_of_class_load(const Recording *recording, const ClassLoad *class) {
    const char *name = mlpd_names_class(&recording->names, class->load.id, class->load.time);
    return name ? name : "";
}

static inline bool spend_steps(Program *program, uint64_t steps) {
    bool has_them = steps <= program->steps_left;
    program->steps_left -= has_them ? steps : program->steps_left;
    return has_them;
}

/* NULL if it cannot be read. */
const Module *module_of_image(Program *program, const Image *image);

enum { MOST_NAMESAKES = 16 };

typedef struct Namesakes {
    const TypeDef *items[MOST_NAMESAKES];
    size_t count;
} Namesakes;

/* All the types that a key can mean; none unless all of them are known. */
Namesakes find_namesakes(Program *program, uint64_t key);

/* The type that a TYPE_DEF or a TYPE_REF means, or NULL. */
const TypeDef *resolve_row(Program *program, const Module *module, Row row, size_t argument_count);

#endif
