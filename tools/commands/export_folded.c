#include "commands/commands.h"
#include "commands/profile_export.h"
#include "output/folded.h"

int run_export_folded(int count, char **words) {
    static const ProfileExport format = {
        "export folded",
        "Writes folded stacks for flamegraph.pl or speedscope, weighted by bytes allocated,\n"
        "by samples, or by nanoseconds in calls.\n",
        write_folded};
    return export_profile(&format, count, words);
}
