#include "recomp/dsp/emit.h"

#include "base/alloc.h"
#include "base/memory_stream.h"

#include <stdio.h>

extern const char microcode_prelude[];

typedef struct Emitter {
    const DspInstruction *decoded;
    FILE *out;
    bool reached[DSP_CODE_WORDS];
    bool entry[DSP_CODE_WORDS];      /* A stop may lead here. */
    uint16_t begins[DSP_CODE_WORDS]; /* Of the loop that ends before this word; 0 if unknown. */
} Emitter;

static const DspInstruction *at(const Emitter *emitter, unsigned address) {
    return &emitter->decoded[dsp_code_index(address)];
}

static bool calls(const DspInstruction *instruction) {
    return instruction->main.row == DSP_OP_call || instruction->main.row == DSP_OP_callr;
}

static bool goes_on(const DspInstruction *instruction) {
    bool jumps = instruction->flow == DSP_DIRECT || instruction->flow == DSP_INDIRECT;
    return instruction->main.row != DSP_OP_halt &&
           !(jumps && instruction->main.c == DSP_ALWAYS && !calls(instruction));
}

/* Marks what can be reached from `root`, leaving out the RAM from `end` on. */
static void explore(Emitter *emitter, unsigned root, unsigned end) {
    ARRAY(uint16_t) work = {0};
    array_push(&work, root);
    emitter->entry[dsp_code_index(root)] = true;
    while (work.count) {
        unsigned address = work.items[--work.count];
        const DspInstruction *instruction = at(emitter, address);
        if (emitter->reached[dsp_code_index(address)] || (address >= end && address < DSP_ROM))
            continue;
        emitter->reached[dsp_code_index(address)] = true;
        bool loops = instruction->flow == DSP_LOOP || instruction->flow == DSP_BLOCK;
        if (loops)
            emitter->begins[dsp_code_index(instruction->target)] = instruction->next;
        if (instruction->flow != DSP_ON && instruction->flow != DSP_INDIRECT) {
            array_push(&work, instruction->target);
            emitter->entry[dsp_code_index(instruction->target)] |= instruction->target <= address;
        }
        if (goes_on(instruction))
            array_push(&work, instruction->next);
        emitter->entry[dsp_code_index(instruction->next)] |= loops || calls(instruction);
    }
    free(work.items);
}

/* What follows a jump or a return may be the target of a computed jump, or a vector. */
static void discover(Emitter *emitter) {
    unsigned end = DSP_RAM_WORDS;
    while (end && at(emitter, end - 1)->main.row == DSP_OP_nop)
        end--;
    bool follows_jump = true;
    for (unsigned address = 0; address < end;) {
        const DspInstruction *instruction = at(emitter, address);
        if (follows_jump)
            explore(emitter, address, end);
        follows_jump = !goes_on(instruction);
        address = instruction->next > address ? instruction->next : end;
    }
}

static void emit_operation(const Emitter *emitter, const DspOperation *operation) {
    fprintf(emitter->out, "    { enum { D = %u, S = %u, T = %u, C = %u, I = %u }; %s; }\n",
            operation->d, operation->s, operation->t, operation->c, operation->i,
            dsp_rows[operation->row].meaning);
}

static void emit_goto(const Emitter *emitter, unsigned from, unsigned to) {
    bool known = emitter->reached[dsp_code_index(to)];
    fprintf(emitter->out, "    LEAVE_IF(x->attention%s, 0x%04X); ",
            to <= from ? " || hot.left <= 0" : "", to);
    fprintf(emitter->out, known ? "goto at_%04X;\n" : "pc = 0x%04X; goto lacking;\n", to);
}

/* Control runs into `to`, and so may come to the end of a loop's body. */
static void emit_arrival(const Emitter *emitter, unsigned from, unsigned to) {
    unsigned first = emitter->begins[dsp_code_index(to)];
    if (at(emitter, to)->after_loop) {
        fprintf(emitter->out, "    if (dsp_repeats(x, 0x%04X)) {\n    pc = DSP_LOOP_START;\n", to);
        if (first && emitter->reached[dsp_code_index(first)])
            fprintf(emitter->out,
                    "    if (DSP_LIKELY(pc == 0x%04X && !x->attention && hot.left > 0))"
                    " goto at_%04X;\n",
                    first, first);
        fputs("    STOP();\n    }\n", emitter->out);
    }
    emit_goto(emitter, from, to);
}

static void emit_instruction(const Emitter *emitter, unsigned address) {
    const DspInstruction *instruction = at(emitter, address);
    fprintf(emitter->out, "at_%04X: { /* %s */\n    BEGIN(0x%04X, %d);\n", address,
            dsp_rows[instruction->main.row].name, instruction->next, instruction->target - 1);
    bool extended = instruction->extension.row != DSP_OP_none;
    if (extended)
        emit_operation(emitter, &instruction->extension);
    emit_operation(emitter, &instruction->main);
    if (extended)
        fputs("    dsp_finish_extension(x);\n", emitter->out);
    if (instruction->flow != DSP_ON) {
        fputs("    if (x->taken) {\n", emitter->out);
        if (instruction->flow == DSP_INDIRECT)
            fputs("    pc = x->target & DSP_PC_MASK; STOP();\n", emitter->out);
        else
            (instruction->flow == DSP_DIRECT ? emit_goto : emit_arrival)(emitter, address,
                                                                         instruction->target);
        fputs("    }\n", emitter->out);
    }
    emit_arrival(emitter, address, instruction->next);
    fputs("}\n", emitter->out);
}

static const char head[] =
    "#define BEGIN(next, last) enum { NEXT = next, LAST = last };"
    " x->attention = x->taken = false; x->late_count = 0; hot.left--\n"
    "#define LEAVE_IF(test, to) if (!DSP_LIKELY(!(test))) { pc = to; goto leave; }\n"
    "#define STOP() LEAVE_IF(x->attention || hot.left <= 0, pc); goto dispatch\n"
    "bool " DSP_NATIVE_SYMBOL "(DspCore *c) {\n"
    "DspHot hot = c->hot;\n"
    "DspStep step = {.c = c, .h = &hot}, *const x = &step;\n"
    "unsigned pc = c->pc;\n"
    "bool finished = true;\n"
    "dispatch:\n"
    "switch (pc) {\n";

static const char tail[] = "lacking:\n"
                           "finished = false;\n"
                           "leave:\n"
                           "c->hot = hot;\n"
                           "c->pc = pc;\n"
                           "return finished;\n"
                           "}\n";

static unsigned address_of(unsigned index) {
    return index < DSP_RAM_WORDS ? index : index - DSP_RAM_WORDS + DSP_ROM;
}

char *microcode_emit(const DspInstruction decoded[DSP_CODE_WORDS], size_t *size) {
    char *text = NULL;
    Emitter *emitter = alloc_zeroed(1, sizeof *emitter);
    emitter->decoded = decoded;
    emitter->out = memory_stream_open(&text, size);
    discover(emitter);
    fputs(microcode_prelude, emitter->out);
    fputs(head, emitter->out);
    for (unsigned i = 0; i < DSP_CODE_WORDS; i++)
        if (emitter->reached[i] && emitter->entry[i])
            fprintf(emitter->out, "case 0x%04X: goto at_%04X;\n", address_of(i), address_of(i));
    fputs("default: goto lacking;\n}\n", emitter->out);
    for (unsigned i = 0; i < DSP_CODE_WORDS; i++)
        if (emitter->reached[i])
            emit_instruction(emitter, address_of(i));
    fputs(tail, emitter->out);
    fclose(emitter->out);
    free(emitter);
    return text;
}
