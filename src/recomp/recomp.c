#include "recomp/recomp.h"

#include "base/alloc.h"

struct Recomp {
    RecompStats stats;
};

Recomp *recomp_create(Machine *machine, const RecompOptions *options) {
    (void)machine, (void)options;
    return alloc_zeroed(1, sizeof(Recomp));
}

void recomp_finish(Recomp *recomp) {
    (void)recomp;
}

RecompStats recomp_stats(const Recomp *recomp) {
    return recomp->stats;
}

void recomp_destroy(Recomp *recomp) {
    free(recomp);
}
