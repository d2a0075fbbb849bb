#include "recomp/survey.h"

#include "base/order.h"
#include "recomp/emit/emit.h"

static void add(Program *program, uint32_t entry, Map *seen, Survey *survey) {
    Instruction first;
    if (entry % 4 || map_get(seen, entry) || !program_preview(program, entry, &first))
        return;
    map_put(seen, entry, seen);
    Function *function = program_function(program, entry);
    if (!function->blocks.count)
        return;
    program_weigh(program, function);
    SurveyedFunction found = {entry, entry, .end = entry};
    array_each(block, &function->blocks) {
        found.start = MIN(found.start, block->start);
        found.end = MAX(found.end, block->end);
        found.instructions += block_length(block);
        found.executed += block->count * block_length(block);
    }
    found.calls = found.executed > 0 ? function->calls : 0;
    array_push(survey, found);
}

Survey survey_functions(Machine *machine, const uint32_t *entries, size_t count) {
    Cpu *cpu = machine_cpu(machine);
    Program program = {
        .machine = machine, .cpu = cpu, .convention = backend_convention(backend_for(cpu->model))};
    program_refresh(&program);
    Survey survey = {0};
    Map seen = {0};
    for (size_t i = 0; i < count; i++)
        add(&program, entries[i], &seen, &survey);
    for (size_t i = 0; i < program.callers.capacity; i++) {
        const MapSlot *slot = &program.callers.slots[i];
        if (slot->value && program_is_called(&program, slot->key))
            add(&program, slot->key, &seen, &survey);
    }
    if (survey.count)
        qsort(survey.items, survey.count, sizeof *survey.items, order_by_u32);
    map_clear(&seen, NULL);
    program_clear(&program);
    return survey;
}
