foreach(name disc ios nand sd wild)
  ferry_test(${name} SOURCES rig.c USES console)
endforeach()
