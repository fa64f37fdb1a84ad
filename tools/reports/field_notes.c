#include "reports/field_notes.h"

enum { MOST_FILES_NAMED = 3 };

/* The user's own come first. */
static const char *list_files(const Assemblies *assemblies, const NamingGaps *gaps) {
    const char *list = "";
    size_t count = gaps->missing.count;
    ARRAY(MissingFile) files = {0};
    for (size_t i = 0; i < 2 * count; i++)
        if (is_users_image(assemblies, gaps->missing.items[i % count].image) == (i < count))
            ARRAY_PUSH(files, gaps->missing.items[i % count]);
    for (size_t i = 0; i < files.count && i < MOST_FILES_NAMED; i++) {
        const MissingFile *file = &files.items[i];
        const char *joint = !i ? "" : i + 1 == count ? " and " : ", ";
        list = format_text("%s%s%s (%s)", list, joint, image_file_name(file->image), file->reason);
    }
    if (count <= MOST_FILES_NAMED) return list;
    return format_text("%s and %zu more", list, count - MOST_FILES_NAMED);
}

Texts field_notes(const Recording *recording) {
    const NamingGaps *gaps = naming_gaps(recording);
    Texts notes = {0};
    if (gaps->missing.count)
        ARRAY_PUSH(notes, format_text("To name the fields shown as offsets, give --assemblies the "
                                      "folder of %s.",
                                      list_files(&recording->assemblies, gaps)));
    if (gaps->has_unverified)
        ARRAY_PUSH(notes, "Field names are unverified: this log does not say which builds of the "
                          "assemblies ran.");
    return notes;
}

void out_field_notes(Out *out, const Recording *recording) {
    Texts notes = field_notes(recording);
    for (size_t i = 0; i < notes.count; i++) out_note(out, "%s", notes.items[i]);
}
