/* Runs another program's main, which -Dmain=counted_main has renamed, and prints how many
   instructions it took. Under QEMU's -icount the SysTick timer counts them, at a rate that a loop
   of known length gives. */
#include "examples/cortex-m/board.h"

#undef main

int counted_main(void); /* NOLINT(readability-redundant-declaration): not without -Dmain */

static uint32_t ticks_of(int (*function)(void), int *result) {
    enum { CONTROL, RELOAD, CURRENT, RUN_ON_CORE_CLOCK = 5, LARGEST = 0xffffff };
    volatile uint32_t *timer = (volatile uint32_t *)0xe000e010; /* NOLINT: a register's address */
    timer[RELOAD] = LARGEST;
    timer[CURRENT] = 0;
    timer[CONTROL] = RUN_ON_CORE_CLOCK;
    *result = function();
    return LARGEST - timer[CURRENT];
}

static int run_a_million_instructions(void) {
    int rounds = 500000;
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(rounds));
    return rounds;
}

int main(void) {
    int status;
    uint32_t per_million = ticks_of(run_a_million_instructions, &status);
    uint64_t ticks = ticks_of(counted_main, &status);
    board_print_number(ticks * 1000000 / per_million, " instructions\n");
    return status;
}
