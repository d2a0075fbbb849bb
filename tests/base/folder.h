#include "support/folder.h"
#define folder_test(test) cmocka_unit_test_setup_teardown(test, folder_setup, folder_teardown)
