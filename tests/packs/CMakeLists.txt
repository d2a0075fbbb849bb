foreach(name pack pictures)
  ferry_test(${name} USES packs DEFINES SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endforeach()
