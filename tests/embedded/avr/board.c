/* An ATmega2560 under simavr, which has no files: the log named by -DLOG is part of the flash. The
   program is built with -Dmain=program. */
#include "examples/cortex-m/board.h"

#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>

#undef main

int program(void);

__asm__(".section .fini1,\"a\"\nlog_begin: .incbin \"" LOG "\"\nlog_end: .balign 2\n.text");
extern const char log_begin[], log_end[];

ptrdiff_t board_read(void *unused, void *bytes, size_t capacity) {
    static uint32_t position;
    const uint32_t begin = __extension__ pgm_get_far_address(log_begin);
    const uint32_t end = __extension__ pgm_get_far_address(log_end);
    size_t count = 0;
    (void)unused;
    while (count < capacity && begin + position < end)
        ((uint8_t *)bytes)[count++] = pgm_read_byte_far(begin + position++);
    return (ptrdiff_t)count;
}

void board_print(const char *text) {
    for (; *text; text++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = (uint8_t)*text;
    }
}

/* Sleeping with interrupts off ends the simulation. */
int main(void) {
    UCSR0B = 1 << TXEN0;
    board_print_number((uint64_t)program(), " is the status\n");
    cli();
    for (;;) sleep_cpu();
}
