/* Start-up for any Cortex-M, with input and output through semihosting: QEMU or a debugger does the
   work. The command line is the name of the file to read. */
#include "board.h"

/* From board.ld. */
extern uint32_t data_image[], data_begin[], data_end[], bss_end[], stack_top[];

enum { OPEN = 0x01, PRINT = 0x04, READ = 0x06, GET_COMMAND_LINE = 0x15, EXIT = 0x20 };
enum { READ_BINARY = 1, NORMAL_EXIT = 0x20026, STATUS_AFTER_FAULT = 70 };

#ifndef BOARD_FIFO_SIZE
#define BOARD_FIFO_SIZE 16
#endif
#define UNUSED_STACK 0xa5c3a5c3u

static uintptr_t input;

static uintptr_t call_host(uintptr_t operation, const void *arguments) {
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

ptrdiff_t board_read(void *unused, void *bytes, size_t capacity) {
    uintptr_t arguments[] = {input, (uintptr_t)bytes, capacity};
    (void)unused;
    return input == UINTPTR_MAX ? -1 : (ptrdiff_t)(capacity - call_host(READ, arguments));
}

/* The buffer stands for a UART's FIFO. */
int board_receive(const unsigned char **bytes, const unsigned char **end) {
    static unsigned char fifo[BOARD_FIFO_SIZE];
    ptrdiff_t count = board_read(NULL, fifo, sizeof fifo);
    *bytes = fifo;
    *end = fifo + (count > 0 ? count : 0);
    return count > 0;
}

void board_print(const char *text) {
    call_host(PRINT, text);
}

/* By subtraction, since a 64-bit division would link most of a kilobyte of libgcc. */
void board_print_number(uint64_t number, const char *after) {
    char text[21], *digit = text;
    int places = 1;
    for (uint64_t power = 10; places < 20 && power <= number; power *= 10) places++;
    while (places--) {
        uint64_t power = 1;
        for (int i = 0; i < places; i++) power *= 10;
        for (*digit = '0'; number >= power; number -= power) ++*digit;
        digit++;
    }
    *digit = 0;
    board_print(text);
    board_print(after);
}

static size_t peak_stack(void) {
    const uint32_t *word = bss_end;
    while (*word == UNUSED_STACK) word++;
    return (uintptr_t)stack_top - (uintptr_t)word;
}

static void stop(int status) {
    uintptr_t arguments[] = {NORMAL_EXIT, (uintptr_t)status};
    for (;;) call_host(EXIT, arguments);
}

/* Not inlined, so that the path has left the stack when main runs. */
__attribute__((noinline)) static void open_input(void) {
    char path[256];
    uintptr_t line[] = {(uintptr_t)path, sizeof path};
    input = call_host(GET_COMMAND_LINE, line);
    uintptr_t arguments[] = {(uintptr_t)path, READ_BINARY, line[1]};
    if (input == 0) input = call_host(OPEN, arguments);
}

void on_reset(void) {
    uint32_t *word = data_begin, *stack_pointer;
    for (const uint32_t *from = data_image; word < data_end;) *word++ = *from++;
    while (word < bss_end) *word++ = 0;
    open_input();
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
    while (word < stack_pointer) *word++ = UNUSED_STACK;
    int status = main();
    board_print_number(peak_stack(), " bytes of stack\n");
    stop(status);
}

static void on_fault(void) {
    board_print("processor fault\n");
    stop(STATUS_AFTER_FAULT);
}

/* Reset, NMI and hard fault. The linker puts the stack's address before them. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    on_reset, on_fault, on_fault};
