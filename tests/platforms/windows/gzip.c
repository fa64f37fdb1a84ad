/* Stands in for `gzip -dc` under Wine, whose pipes do not reach Linux's programs. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <zlib.h>

int main(void) {
    static char bytes[1 << 16];
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    gzFile input = gzdopen(0, "rb");
    for (int count; (count = gzread(input, bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)count, stdout);
    if (gzclose(input) == Z_OK) return 0;
    fputs("the stream is cut\n", stderr);
    return 1;
}
