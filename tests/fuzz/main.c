/* libFuzzer's entry, which tools/fuzz runs. FERRY_FUZZ names a target; or FERRY_FUZZ_LIST names a
 * group, whose targets are then printed. */
#include "fuzz/targets.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *name;

static void stop(int number) {
    (void)number;
    raise(SIGTERM);
}

int LLVMFuzzerInitialize(const int *count, char ***words) {
    (void)count, (void)words;
    const char *group = getenv("FERRY_FUZZ_LIST");
    name = getenv("FERRY_FUZZ");
    if (group) {
        fuzz_list(group, stdout);
        exit(0);
    }
    if (!name) {
        fputs("FERRY_FUZZ names no target; see docs/fuzzing.md\n", stderr);
        exit(2);
    }
    /* libFuzzer's own limit is of wall time, which a busy machine would use up. */
    signal(SIGXCPU, stop);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!fuzz_run(name, (Bytes){data, size}))
        abort();
    return 0;
}
