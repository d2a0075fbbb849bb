#include "support/shell.h"
