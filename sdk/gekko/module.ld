/* Gathers the objects of a relocatable module into a few sections, which have no addresses yet. */
SECTIONS {
    .text : { *(.text .text.*) }
    .data : { *(.rodata .rodata.* .sdata2 .sdata2.* .data .data.* .sdata .sdata.*) }
    .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) }
    /DISCARD/ : { *(.eh_frame .comment .note.* .llvm_addrsig) }
}
