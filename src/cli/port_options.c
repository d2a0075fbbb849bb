#include "cli/port_options.h"

#include <unistd.h>

bool port_options_open(const Arguments *arguments, size_t first, PortRequest request, Port *port,
                       Error *error) {
    const char *image = arguments_value(arguments, first + PORT_OPTION_IMAGE);
    request.image = image ? image : request.image;
    request.trusts = arguments_value(arguments, first + PORT_OPTION_TRUST);
    request.may_ask = isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
    const PortRequest borrowed = request;
    request.mods = (PortWords){0};
    request.switches = (ModSwitches){0};
    array_each(mod, &borrowed.mods) array_push(&request.mods, *mod);
    array_each(one, &borrowed.switches) array_push(&request.switches, *one);
    array_each(given, &arguments->options) {
        size_t option = given->option - first;
        if (option == PORT_OPTION_SYMBOLS)
            array_push(&request.symbols, given->value);
        else if (option == PORT_OPTION_MOD)
            array_push(&request.mods, given->value);
        else if (option == PORT_OPTION_ENABLE || option == PORT_OPTION_DISABLE)
            array_push(&request.switches,
                       (ModSwitch){given->value, .on = option == PORT_OPTION_ENABLE});
    }
    bool done = port_open(port, &request, error);
    free((void *)request.symbols.items);
    free((void *)request.mods.items);
    free(request.switches.items);
    return done;
}
