# The table of targets serves libFuzzer, and a seeded test in tests/assets.
add_library(ferry_fuzz_targets STATIC EXCLUDE_FROM_ALL targets.c ${FERRY_KIT}/n64/vadpcm.c ports.c)
target_include_directories(ferry_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
ferry_link(ferry_fuzz_targets USES capture content kit_fake port)

# Only the parsers of the presenter, the launcher and parity, so that fuzzing builds no renderer.
set(present ${PROJECT_SOURCE_DIR}/src/present)
file(GLOB parsers ${present}/script*.c ${present}/controls.c ${present}/settings.c ${present}/settings_[ft]*.c)
target_sources(ferry_fuzz_targets PRIVATE ${parsers} ${PROJECT_SOURCE_DIR}/src/launcher/banner.c)
set(parity coverage expression image library manifest manifest_keys observe score)
list(TRANSFORM parity REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/parity/\\0.c")
target_sources(ferry_fuzz_targets PRIVATE ${parity})
ferry_link(ferry_fuzz_targets PACKAGES expat inih sdl2)

add_executable(fuzz EXCLUDE_FROM_ALL main.c)
ferry_link(fuzz USES fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# The targets that play a guest have a program of their own, which has the renderer.
file(GLOB guest CONFIGURE_DEPENDS guest/*.c)
ferry_test_library(fuzz_guests SOURCES ${guest} ../gx/stream.c USES console present)
target_include_directories(ferry_fuzz_guests PUBLIC ${PROJECT_SOURCE_DIR}/tests)
ferry_test(guests USES fuzz_guests DRAWS)

add_executable(fuzz-guests EXCLUDE_FROM_ALL main.c)
ferry_link(fuzz-guests USES fuzz_guests)
target_link_options(fuzz-guests PRIVATE -fsanitize=fuzzer)
