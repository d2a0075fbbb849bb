/* badge.dl: a GX display list that sets the first combiner stage's colour. Its last digit should be
 * A, for the vertices' colour, and not F, for zero. */
    .byte 0, 0, 0, 0x61
    .long 0xC008FFFF
    .space 24
