# By name, so that Mupen64Plus need not be installed until this is built. The program is its own
# plugins, so it exports their functions, which alone start with a capital.
add_executable(mupen_run EXCLUDE_FROM_ALL main.c plugins.c)
ferry_link(mupen_run USES console present)
target_link_libraries(mupen_run PRIVATE -l:libmupen64plus.so.2 ${CMAKE_DL_LIBS})
target_link_options(mupen_run PRIVATE "LINKER:--export-dynamic-symbol=[A-Z]*")
target_compile_definitions(mupen_run PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  PLUGIN_FOLDER="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/mupen64plus")
