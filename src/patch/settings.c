/* Patches' settings as rows of the table. */
#include "patch/internal.h"

#include <math.h>

static const Choice *list_choices(Item *item) {
    const FerryItem *given = item->given;
    if (given->kind != FERRY_IS_CHOICE)
        return given->kind == FERRY_IS_SWITCH ? settings_switch : NULL;
    for (unsigned i = 0; i < COUNT_OF(given->words); i++)
        item->choices[i] = (Choice){given->words[i], i};
    return item->choices;
}

/* A word must come back from the settings file as it went in. */
static bool is_sound(const FerryItem *given) {
    for (size_t i = 0; i < COUNT_OF(given->words) && given->words[i]; i++)
        if (!*given->words[i] || strpbrk(given->words[i], "#;\"'\r\n"))
            return false;
    if (given->kind == FERRY_IS_SLIDER)
        return given->least < given->most && given->step > 0 &&
               (float)given->least <= given->value && given->value <= (float)given->most;
    return given->kind == FERRY_IS_SWITCH || given->words[0];
}

static bool add(Patches *patches, Item *item, Error *error) {
    FerryItem *given = item->given;
    size_t index = patches->settings.count;
    if (index == SETTINGS_OF_PATCHES)
        return error_set(error, ERROR_UNSUPPORTED, "the patches have more than %d settings",
                         SETTINGS_OF_PATCHES);
    if (!given->label || !is_sound(given))
        return error_set(error, ERROR_DAMAGED,
                         "a slider starts within its range and has a step, and a choice has words "
                         "without quotes, # or ;");
    bool slides = given->kind == FERRY_IS_SLIDER;
    const Choice *choices = list_choices(item);
    item->key = alloc_printf(SETTINGS_PATCH_PREFIX "%s.%s", item->patch->name, given->name);
    array_push(&patches->settings,
               (Setting){.name = item->key,
                         .initial = slides ? alloc_printf("%.17g", (double)(float)given->value)
                                           : alloc_printf("%s", choices[given->value != 0].word),
                         .meaning = given->label,
                         .offset = offsetof(Settings, patches) + index * sizeof(unsigned),
                         .kind = slides ? SETTING_DECIMAL : SETTING_CHOICE,
                         .least = fmin(given->least, (float)given->least),
                         .most = fmax(given->most, (float)given->most),
                         .choices = choices,
                         .tab = SETTING_TAB_PATCHES,
                         .label = given->label,
                         .unit = "",
                         .step = given->step,
                         .slides = slides,
                         .live = &given->value});
    return true;
}

bool patches_add_settings(Patches *patches, Error *error) {
    array_each(item, &patches->items) {
        FerryItemKind kind = item->given->kind;
        if (kind >= FERRY_IS_SWITCH && kind <= FERRY_IS_CHOICE && !add(patches, item, error))
            return error_prefix(error, item->title);
    }
    settings_extend(patches->settings.items, patches->settings.count);
    return true;
}
