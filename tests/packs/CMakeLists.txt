foreach(name pack pictures)
  ferry_test(${name} USES packs)
  target_compile_definitions(test_packs_${name} PRIVATE
    SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endforeach()
