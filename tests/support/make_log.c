/* Turns a script (see encoder.h) on stdin into a log on stdout. */
#include <stdio.h>
#include <stdlib.h>

#include "encoder.h"

int main(void) {
    static char word[1 << 20];
    Bytes log = {0};
    while (scanf("%1048575s", word) == 1) encode_word(&log, word);
    int failed = log.size && fwrite(log.data, 1, log.size, stdout) != log.size;
    free(log.data);
    return failed;
}
