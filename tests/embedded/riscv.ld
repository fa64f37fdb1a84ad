/* For QEMU's `virt` machine, which starts at the first byte of its memory. */
MEMORY {
    flash (rx) : ORIGIN = 0x80000000, LENGTH = 64K
    ram (rw) : ORIGIN = 0x80010000, LENGTH = 8K
}

ENTRY(on_reset)
stack_top = ORIGIN(ram) + LENGTH(ram);
data_image = LOADADDR(.data);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.srodata*) . = ALIGN(4); } >flash
    .data : { data_begin = .; *(.data*) *(.sdata*) . = ALIGN(4); data_end = .; } >ram AT>flash
    .bss : { *(.sbss*) *(.bss*) . = ALIGN(4); bss_end = .; } >ram
    /DISCARD/ : { *(.eh_frame*) }
}
