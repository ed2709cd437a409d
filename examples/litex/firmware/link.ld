INCLUDE regions.ld
ENTRY(_start)

SECTIONS {
    .text : { *(.start) *(.text* .rodata* .srodata*) } > rom
    .bss (NOLOAD) : { _bss = .; *(.sbss* .bss*) . = ALIGN(4); _bss_end = .; } > sram
    .data : { *(.sdata* .data*) } > sram
    _stack = ORIGIN(sram) + LENGTH(sram);
}

ASSERT(SIZEOF(.data) == 0, "start.S does not load initialised variables")
