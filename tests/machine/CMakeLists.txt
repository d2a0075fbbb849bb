# The rig and its assembler serve tests/cpu and tests/recomp too.
add_library(ferry_rig STATIC EXCLUDE_FROM_ALL rig.c ../cpu/assembler.c)
target_include_directories(ferry_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests)
ferry_link(ferry_rig USES machine PACKAGES cmocka)

foreach(name stuck time)
  ferry_test(${name} USES rig)
endforeach()
