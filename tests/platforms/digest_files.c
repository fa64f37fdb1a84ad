/* digest_files WAY LOG...: prints a line for each log, and on stderr the decoder's path.
   WAY is a number, as in digest.h. */
#include <stdio.h>

#include "digest.h"

int main(int argc, char **argv) {
    static uint8_t log[16 << 20];
    char line[LOG_DIGEST_SIZE];
    const char *path = "";
    for (int i = 2; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) return 1;
        path = digest_bytes(log, fread(log, 1, sizeof log, file), (Way)(argv[1][0] - '0'), line);
        fclose(file);
        fputs(line, stdout);
    }
    fprintf(stderr, "%s\n", path);
    return 0;
}
