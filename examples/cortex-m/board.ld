/* Fits QEMU's lm3s6965evb (Cortex-M3) and microbit (Cortex-M0). */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}

ENTRY(on_reset)
stack_top = ORIGIN(ram) + LENGTH(ram);
data_image = LOADADDR(.data);

SECTIONS {
    .text : { LONG(stack_top) KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } >flash
    .data : { data_begin = .; *(.data*) . = ALIGN(4); data_end = .; } >ram AT>flash
    .bss : { *(.bss*) . = ALIGN(4); bss_end = .; } >ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
