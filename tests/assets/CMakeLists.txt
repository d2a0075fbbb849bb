ferry_test(codecs USES content)
ferry_test(jaudio USES content fuzz_targets)

# The samples are made once, and each test that needs them works on a copy.
set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples)
file(GLOB sources CONFIGURE_DEPENDS samples/*.json)
add_custom_command(OUTPUT ${samples}/tree.mio0 DEPENDS ferry samples.sh ${sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${samples}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/samples.sh $<TARGET_FILE:ferry> ${samples})
add_custom_target(asset_samples DEPENDS ${samples}/tree.mio0)

ferry_test(damage USES content fuzz_targets NEEDS asset_samples
  DEFINES SAMPLES="${samples}" TEXT_SAMPLES="${PROJECT_SOURCE_DIR}/tests/fuzz/samples")
foreach(name containers cook data media)
  ferry_test(${name} USES shell NEEDS asset_samples ferry-author
    DEFINES SAMPLES="${samples}" AUTHOR="$<TARGET_FILE:ferry-author>")
endforeach()
