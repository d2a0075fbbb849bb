/* Instructions as text, from the table's syntax. */
#include "cpu/mips/decode.h"

#include <stdio.h>
#include <string.h>

const char *const mips_register_names[32] = {"zero", "at", "v0", "v1", "a0", "a1", "a2", "a3",
                                             "t0",   "t1", "t2", "t3", "t4", "t5", "t6", "t7",
                                             "s0",   "s1", "s2", "s3", "s4", "s5", "s6", "s7",
                                             "t8",   "t9", "k0", "k1", "gp", "sp", "fp", "ra"};

static void print_operand(FILE *out, const Operand *operand, const MipsInstruction *in,
                          uint32_t pc) {
    uint32_t value = mips_operand_value(operand, in->word);
    switch (operand->type) {
    case MIPS_OPERAND_REGISTER: fputs(mips_register_names[value], out); break;
    case MIPS_OPERAND_FPR: fprintf(out, "f%u", value); break;
    case MIPS_OPERAND_TARGET: fprintf(out, "0x%08x", mips_branch(in, pc).target); break;
    case MIPS_OPERAND_SIGNED: fprintf(out, "%d", (int32_t)value); break;
    default: fprintf(out, value > 255 ? "%#x" : "%u", value);
    }
}

void mips_disassemble(uint32_t word, uint32_t pc, char text[ASSEMBLY_SIZE]) {
    MipsInstruction in = mips_decode(word);
    *text = 0;
    FILE *out = fmemopen(text, ASSEMBLY_SIZE, "w");
    if (!out)
        return;
    const char *rest = in.row->syntax, *at = rest + strcspn(rest, " ");
    for (const Operand *operand; (operand = operand_next(mips_operands, &at));) {
        fwrite(rest, 1, at - rest, out);
        print_operand(out, operand, &in, pc);
        rest = at += strlen(operand->name);
    }
    fputs(rest, out);
    fclose(out);
}
