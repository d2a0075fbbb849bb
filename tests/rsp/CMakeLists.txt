foreach(name chip vector)
  ferry_test(${name} SOURCES bench.c USES cpu)
endforeach()
ferry_test(tiers SOURCES bench.c USES recomp)
