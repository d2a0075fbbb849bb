add_executable(mednafen_run EXCLUDE_FROM_ALL main.c)
ferry_link(mednafen_run USES formats present)
target_include_directories(mednafen_run PRIVATE ${FERRY_KIT})
target_compile_definitions(mednafen_run PRIVATE SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  BOOT_ROM="${PROJECT_BINARY_DIR}/ps1-boot.rom")
add_dependencies(mednafen_run ps1_boot_rom)
