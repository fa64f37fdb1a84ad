#include "commands/commands.h"
#include "commands/profile_export.h"
#include "output/pprof.h"

int run_export_pprof(int count, char **words) {
    static const ProfileExport format = {
        "export pprof",
        "Writes allocations, samples or the time of calls as a profile for 'go tool pprof'.\n",
        write_pprof};
    return export_profile(&format, count, words);
}
