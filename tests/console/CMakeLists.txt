ferry_test_library(console_rig SOURCES rig.c USES console testing)
foreach(name card di drive dsp exi pi si sound state vi wild)
  ferry_test(${name} USES console_rig)
endforeach()

ferry_guest(boot SOURCES guest/boot.c EXCLUDE_FROM_ALL)
ferry_test(console USES console)
foreach(kind dol elf)
  ferry_embed(test_console_console boot_${kind} ${CMAKE_CURRENT_BINARY_DIR}/boot.${kind})
endforeach()

ferry_test(arguments USES console)
ferry_test(power_cut USES console)
target_link_options(test_console_power_cut PRIVATE
  LINKER:--wrap=fwrite,--wrap=fdatasync,--wrap=rename)
