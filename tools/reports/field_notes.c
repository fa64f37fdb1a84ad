#include "reports/field_notes.h"

enum { MOST_FILES_NAMED = 3 };

static const char *list_files(const NamingGaps *gaps) {
    const char *list = "";
    size_t count = gaps->missing.count;
    for (size_t i = 0; i < count && i < MOST_FILES_NAMED; i++) {
        const MissingFile *file = &gaps->missing.items[i];
        const char *joint = !i ? "" : i + 1 == count ? " and " : ", ";
        list = format_text("%s%s%s (%s)", list, joint, image_file_name(file->image), file->reason);
    }
    if (count <= MOST_FILES_NAMED) return list;
    return format_text("%s and %zu more", list, count - MOST_FILES_NAMED);
}

void out_field_notes(Out *out, const Recording *recording) {
    const NamingGaps *gaps = naming_gaps(recording);
    if (gaps->missing.count)
        out_note(out, "To name the fields shown as offsets, give --assemblies the folder of %s.",
                 list_files(gaps));
    if (gaps->has_unverified)
        out_note(out, "Field names are unverified: this log does not say which builds of the "
                      "assemblies ran.");
}
