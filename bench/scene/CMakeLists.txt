ferry_guest_library(scene SOURCES material.c model.c)
set(options_static -DDEFORMED=0 -DREPEATS=1)
set(options_deformed -DDEFORMED=1 -DREPEATS=1)
set(options_tenfold -DDEFORMED=0 -DREPEATS=10)
foreach(variant static deformed tenfold)
  ferry_guest(scene-${variant} SOURCES main.c LIBRARIES scene OPTIONS ${options_${variant}}
    EXCLUDE_FROM_ALL)
  add_dependencies(bench_programs guest_scene-${variant})
endforeach()
