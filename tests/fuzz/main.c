/* libFuzzer's entry. FERRY_FUZZ names a target or a group; tools/fuzz runs it. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("FERRY_FUZZ");
    if (!name || !fuzz_run(name, (Bytes){data, size})) {
        fputs("FERRY_FUZZ must name a target or a group; see docs/formats.md\n", stderr);
        _Exit(2);
    }
    return 0;
}
