#pragma once

#include <stddef.h>

int abs(int value);

/* Both reset the console. The status becomes the reset code. */
void exit(int status) __attribute__((noreturn));
void abort(void) __attribute__((noreturn));
