/* A few threads that start jobs in the order in which they are given. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct PackWorker PackWorker;
typedef void PackJob(void *context);

PackWorker *pack_worker_create(void);
/* Runs the jobs that are left first. */
void pack_worker_destroy(PackWorker *worker);

void pack_worker_add(PackWorker *worker, PackJob *job, void *context);
/* Until no more than `most` jobs are unfinished. */
void pack_worker_wait(PackWorker *worker, size_t most);
