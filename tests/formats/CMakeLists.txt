foreach(name card_image executable format gx_texture n64_texture)
  ferry_test(${name} USES formats)
endforeach()

ferry_guest(sample SOURCES guest/sample.c EXCLUDE_FROM_ALL)
foreach(kind dol elf)
  ferry_embed(test_formats_executable sample_${kind} ${CMAKE_CURRENT_BINARY_DIR}/sample.${kind})
endforeach()

ferry_test_library(disc_sample SOURCES disc_sample.c USES formats testing)
ferry_test(disc USES disc_sample)
ferry_test(disc_damage USES disc_sample)
