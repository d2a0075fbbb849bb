/* Tests that run in a new folder, which is also their state and each of their XDG folders. */
#pragma once

#include "support/testing.h"

#include <unistd.h>

int folder_setup(void **state);
int folder_teardown(void **state);
