/* The memory map of a program. The DOL header lies just before the code and outside every segment,
 * so the ELF is an ordinary one and its flat image is the DOL. */
OUTPUT_ARCH(powerpc)
ENTRY(__start)
EXTERN(__start)

PHDRS {
    text PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    . = 0x80003f00;
    .dol : {
        /* File offsets, addresses and sizes: each for 7 text sections, then 11 data sections. */
        LONG(ADDR(.text) - ADDR(.dol)) . += 6 * 4; LONG(ADDR(.data) - ADDR(.dol)) . += 10 * 4;
        LONG(ADDR(.text))              . += 6 * 4; LONG(ADDR(.data))              . += 10 * 4;
        LONG(SIZEOF(.text))            . += 6 * 4; LONG(SIZEOF(.data))            . += 10 * 4;
        LONG(ADDR(.bss)) LONG(SIZEOF(.bss))
        LONG(__start)
        . = ALIGN(256);
    } :NONE

    .text : { *(.init) *(.text .text.*) . = ALIGN(32); } :text =0

    .data : ALIGN(32) {
        *(.rodata .rodata.* .sdata2 .sdata2.*)
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(32);
    } :data

    .bss (NOLOAD) : ALIGN(32) {
        __bss_start = .;
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(32);
        __bss_end = .;
    } :data

    __stack_top = . + 256K;
    __arena_end = 0x81700000;
    ASSERT(__stack_top <= __arena_end, "the program does not fit in the console's memory")

    /DISCARD/ : { *(.eh_frame .comment .note.*) }
}
