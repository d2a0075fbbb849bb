include(${PROJECT_SOURCE_DIR}/cmake/guest.cmake)

foreach(name executable format gx_texture n64_texture)
  ferry_test(${name} USES formats)
endforeach()

ferry_guest(sample SOURCES guest/sample.c EXCLUDE_FROM_ALL)
foreach(kind dol elf)
  ferry_embed(test_formats_executable sample_${kind} ${CMAKE_CURRENT_BINARY_DIR}/sample.${kind})
endforeach()

ferry_test(card_image USES formats)

foreach(name disc disc_damage)
  ferry_test(${name} SOURCES disc_sample.c USES formats)
  target_compile_definitions(test_formats_${name} PRIVATE
    SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
