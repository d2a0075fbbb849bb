/* The flat image is the apploader as it lies on a disc: a header, then all that is loaded. */
OUTPUT_ARCH(powerpc)
ENTRY(apploader_entry)

SECTIONS {
    . = 0x81200000 - 32;
    .header : {
        /* A date, "2020/01/01", then the entry point, the size and the size of a trailer. */
        LONG(0x32303230) LONG(0x2f30312f) LONG(0x30310000) LONG(0)
        LONG(apploader_entry) LONG(SIZEOF(.text)) LONG(0) LONG(0)
    }

    .text : {
        *(.text .text.* .rodata .rodata.* .sdata2 .sdata2.* .data .data.* .sdata .sdata.*)
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(32);
    } =0

    /DISCARD/ : { *(.eh_frame .comment .note.*) }
}
