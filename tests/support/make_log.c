/* Turns a script (see encoder.h) on stdin into a log on stdout. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "encoder.h"

int main(void) {
    static char word[1 << 20];
    Bytes log = {0};
    /* By hand, since under ASan scanf checks all of `word` for each word that it reads. */
    for (int c = 0, length = 0; c != EOF;) {
        if ((c = getchar()) != EOF && !isspace(c)) {
            if (length + 1 == sizeof word) abort();
            word[length++] = (char)c;
        } else if (length) {
            word[length] = '\0';
            encode_word(&log, word);
            length = 0;
        }
    }
    int failed = log.size && fwrite(log.data, 1, log.size, stdout) != log.size;
    free(log.data);
    return failed;
}
