/* Must fault on Cortex-M0. If it does not, the emulator cannot show that the decoder is aligned. */
#include "examples/cortex-m/board.h"

int main(void) {
    static uint32_t words[2];
    const char *volatile bytes = (const char *)words;
    return (int)*(const volatile uint32_t *)(const void *)(bytes + 1);
}
