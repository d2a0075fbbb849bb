ferry_test(decode USES rig)
ferry_test(agreement SOURCES generator.c USES twins)
