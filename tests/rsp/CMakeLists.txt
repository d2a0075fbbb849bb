ferry_test_library(rsp_bench SOURCES bench.c USES cpu testing)
ferry_test(chip USES rsp_bench)
ferry_test(vector USES rsp_bench)
ferry_test(tiers USES rsp_bench recomp)
