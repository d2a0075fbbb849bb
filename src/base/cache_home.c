#include "base/cache_home.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/log.h"
#include "base/spare.h"

char *cache_home_path(const char *name) {
    char *usual = file_home_path(FILE_HOME_CACHE, ""), *spare = NULL;
    bool is_usable = file_can_write_in(usual);
    for (unsigned place = 0; !is_usable && !spare && place < SPARE_PLACES; place++)
        spare = spare_folder(place);
    if (spare)
        log_once(LOG_NOTICE, "%s cannot be written to, so the cache is %s/cache", usual, spare);
    char *path =
        spare ? alloc_printf("%s/cache/%s", spare, name) : file_home_path(FILE_HOME_CACHE, name);
    free(spare);
    free(usual);
    return path;
}
