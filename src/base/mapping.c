#include "base/mapping.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/scratch.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Mapping {
    Bytes bytes;
    char *path;
} Mapping;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static ARRAY(Mapping) mappings;
static struct sigaction earlier;

/* The signal comes from a read of the file's bytes, so this thread is not in the midst of anything
 * that is called here. Any other fault comes again, to whoever had the signal before. */
static void handle_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    pthread_mutex_lock(&mutex);
    array_each(mapping, &mappings) {
        if ((uintptr_t)info->si_addr - (uintptr_t)mapping->bytes.data >= mapping->bytes.size)
            continue;
        log_notice("%s: the file has shrunk, or its drive has failed, while it was being read",
                   mapping->path);
        scratch_abandon();
        _Exit(1);
    }
    pthread_mutex_unlock(&mutex);
    sigaction(number, &earlier, NULL);
    if (info->si_code <= 0)
        raise(number);
}

static void catch_faults(void) {
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO},
              &earlier);
}

bool mapping_open(const char *path, Bytes *bytes, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *data = file < 0 || fstat(file, &status) != 0
                     ? MAP_FAILED
                     : mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    bool done = data != MAP_FAILED || error_from_errno(error, path);
    if (file >= 0)
        close(file);
    if (!done)
        return false;
    *bytes = (Bytes){data, status.st_size};
    pthread_once(&once, catch_faults);
    pthread_mutex_lock(&mutex);
    array_push(&mappings, (Mapping){*bytes, alloc_printf("%s", path)});
    pthread_mutex_unlock(&mutex);
    return true;
}

/* The latest is usually the first to go. */
void mapping_close(Bytes bytes) {
    if (!bytes.data)
        return;
    pthread_mutex_lock(&mutex);
    for (size_t i = mappings.count; i--;) {
        if (mappings.items[i].bytes.data == bytes.data) {
            free(mappings.items[i].path);
            mappings.items[i] = mappings.items[--mappings.count];
            break;
        }
    }
    pthread_mutex_unlock(&mutex);
    munmap((void *)bytes.data, bytes.size);
}
