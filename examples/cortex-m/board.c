/* Start-up for any Cortex-M or for RISC-V, with input and output through semihosting: QEMU or a
   debugger does the work. The command line is the name of the file to read. */
#include "board.h"

/* From board.ld. */
extern uint32_t data_image[], data_begin[], data_end[], bss_end[], stack_top[];

enum { OPEN = 0x01, PRINT = 0x04, READ = 0x06, GET_COMMAND_LINE = 0x15, EXIT = 0x20 };
enum { READ_BINARY = 1, NORMAL_EXIT = 0x20026, STATUS_AFTER_FAULT = 70 };

#define UNUSED_STACK 0xa5c3a5c3u

static uintptr_t input;

#ifdef __riscv
/* The host knows a call by the two instructions around the break, all within one page. */
__attribute__((naked, aligned(16))) static uintptr_t call_host(__attribute__((unused))
                                                               uintptr_t operation,
                                                               __attribute__((unused))
                                                               const void *arguments) {
    __asm__(
        ".option push\n.option norvc\nslli x0, x0, 31\nebreak\nsrai x0, x0, 7\n.option pop\nret");
}
#define READ_STACK_POINTER "mv %0, sp"
__asm__(".section .vectors, \"ax\"\nla sp, stack_top\nj on_reset\n.text");
#else
static uintptr_t call_host(uintptr_t operation, const void *arguments) {
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}
#define READ_STACK_POINTER "mov %0, sp"
#endif

ptrdiff_t board_read(void *unused, void *bytes, size_t capacity) {
    uintptr_t arguments[] = {input, (uintptr_t)bytes, capacity};
    (void)unused;
    return input == UINTPTR_MAX ? -1 : (ptrdiff_t)(capacity - call_host(READ, arguments));
}

void board_print(const char *text) {
    call_host(PRINT, text);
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

__attribute__((used)) void on_reset(void) {
    uint32_t *word = data_begin, *stack_pointer;
    for (const uint32_t *from = data_image; word < data_end;) *word++ = *from++;
    while (word < bss_end) *word++ = 0;
    open_input();
    __asm__ volatile(READ_STACK_POINTER : "=r"(stack_pointer));
    while (word < stack_pointer) *word++ = UNUSED_STACK;
    int status = main();
    board_print_number(peak_stack(), " bytes of stack\n");
    stop(status);
}

#ifndef __riscv
static void on_fault(void) {
    board_print("processor fault\n");
    stop(STATUS_AFTER_FAULT);
}

/* Reset, NMI and hard fault. The linker puts the stack's address before them. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    on_reset, on_fault, on_fault};
#endif
