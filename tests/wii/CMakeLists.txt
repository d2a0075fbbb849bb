ferry_test_library(wii_rig SOURCES rig.c USES console testing)
foreach(name disc ios nand sd wild)
  ferry_test(${name} USES wii_rig)
endforeach()
