# The rig and its assembler serve tests/cpu and tests/recomp too.
ferry_test_library(rig SOURCES rig.c ../cpu/assembler.c USES machine testing)

foreach(name stuck time)
  ferry_test(${name} USES rig)
endforeach()
