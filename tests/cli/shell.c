#include "support/shell.c" // NOLINT
#include "support/folder.h"
