/* Instructions as text, from the table's syntax. */
#include "cpu/ppc/decode.h"

#include <stdio.h>
#include <string.h>

static void print_branch(FILE *out, const PpcInstruction *in, uint32_t pc) {
    static const char *const conditions[2][4] = {{"ge", "le", "ne", "ns"},
                                                 {"lt", "gt", "eq", "so"}};
    PpcBranch branch = ppc_branch(in, pc);
    fputc('b', out);
    if (branch.counts)
        fputs(branch.on_zero ? "dz" : "dnz", out);
    if (branch.tests && branch.counts)
        fputc(branch.on_set ? 't' : 'f', out);
    else if (branch.tests)
        fputs(conditions[branch.on_set][branch.bit % 4], out);
    if (branch.through)
        fputs(branch.through == PPC_REG_LR ? "lr" : "ctr", out);
    if (branch.links)
        fputc('l', out);
    bool names_bit = branch.tests && (branch.counts || branch.bit >= 4);
    if (names_bit)
        fprintf(out, branch.counts ? " %u" : " cr%u", branch.counts ? branch.bit : branch.bit / 4);
    if (!branch.through)
        fprintf(out, "%c0x%08x", names_bit ? ',' : ' ', branch.target);
}

static void print_operand(FILE *out, const Operand *operand, uint32_t word) {
    uint32_t value = ppc_operand_value(operand, word) - operand->base;
    if (operand->type == PPC_OPERAND_BASE && !value)
        fputc('0', out);
    else if (operand->type == PPC_OPERAND_NUMBER && value > 255)
        fprintf(out, "%#x", value);
    else
        fprintf(out, "%s%d", operand->prefix, (int32_t)value);
}

static void print_row(FILE *out, const PpcInstruction *in) {
    const char *text = in->row->syntax;
    size_t length = strcspn(text, " ");
    bool dot = ppc_recorded(in) >= 0 || in->kind != in->row->kind ||
               (in->kind == PPC_SYSTEM && ppc_is_floating(in) && in->word & 1);
    fprintf(out, "%.*s%s", (int)length, text, dot ? "." : "");
    text += length;
    const char *at = text;
    for (const Operand *operand; (operand = operand_next(ppc_operands, &at));) {
        fwrite(text, 1, at - text, out);
        print_operand(out, operand, in->word);
        text = at += strlen(operand->name);
    }
    fputs(text, out);
}

void ppc_disassemble(uint32_t word, uint32_t pc, char text[ASSEMBLY_SIZE]) {
    PpcInstruction in = ppc_decode(word);
    *text = 0;
    FILE *out = fmemopen(text, ASSEMBLY_SIZE, "w");
    if (!out)
        return;
    if (in.kind == PPC_BRANCH)
        print_branch(out, &in, pc);
    else if (in.name == PPC_addi && !in.a)
        fprintf(out, "li r%u,%d", in.d, (int16_t)word);
    else if (in.name == PPC_addis && !in.a)
        fprintf(out, "lis r%u,%#x", in.d, word & 0xFFFF);
    else if (in.name == PPC_or && in.d == in.b)
        fprintf(out, "mr%s r%u,r%u", word & 1 ? "." : "", in.a, in.d);
    else
        print_row(out, &in);
    fclose(out);
}
