#include "reports/folded.h"

#include <inttypes.h>
#include <stdlib.h>

#include "formats/plain_name.h"

/* A semicolon would end the frame, and flamegraph.pl takes "name 1 2" for a pair of costs. The
   caller releases the result. */
static char *make_frame_name(const char *text) {
    char *name = make_plain_name(text);
    for (char *at = name; *at; at++) {
        if (*at == ';') *at = ':';
        if (*at == ' ' && at[1] >= '0' && at[1] <= '9') *at = '_';
    }
    return name;
}

static void write_line(FILE *out, const Profile *profile, char *const *names, const TallyRow *row) {
    const Stacks *stacks = &profile->stacks;
    uint64_t weight = profile->filter->by_count ? row->sums.count : row->sums.amount;
    if (!weight) return;
    StackId frames[STACK_FRAME_LIMIT];
    size_t count = stack_list_frames(stacks, row->key, frames);
    if (!count) fputs(NO_SITE_TEXT, out);
    while (count-- > 0) {
        fputs(names[stack_top(stacks, frames[count]).method], out);
        if (count) putc(';', out);
    }
    if (row->subkey) fprintf(out, ";%s", names[row->subkey]);
    fprintf(out, " %" PRIu64 "\n", weight);
}

void write_folded(FILE *out, const Profile *profile) {
    const Labels *labels = profile->stacks.labels;
    char **names = allocate(labels->texts.count + 1, sizeof *names);
    for (Label label = 1; label <= labels->texts.count; label++)
        names[label] = make_frame_name(label_text(labels, label));
    for (size_t i = 0; i < profile->costs.rows.count && !ferror(out); i++)
        write_line(out, profile, names, &profile->costs.rows.items[i]);
    for (Label label = 1; label <= labels->texts.count; label++) release(names[label]);
    release(names);
}
