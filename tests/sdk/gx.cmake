# GX, VI and MTX.
foreach(library gx vi)
  set(program ${library}_program)
  file(GLOB sources CONFIGURE_DEPENDS ${program}/*.c)
  ferry_guest(${program} SOURCES ${sources} EXCLUDE_FROM_ALL)
  ferry_test(${library} USES shell NEEDS guest_${program}
    DEFINES PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/${program}")
  if(FERRY_HAS_NATIVE)
    ferry_native(${program} SOURCES ${sources} EXCLUDE_FROM_ALL)
    add_dependencies(test_sdk_${library} native_${program})
  endif()
endforeach()

file(GLOB matrices CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/mtx/*.c)
ferry_test(mtx SOURCES ${matrices} PACKAGES cglm DEFINES CGLM_ALL_UNALIGNED)
target_include_directories(test_sdk_mtx PRIVATE
  ${PROJECT_SOURCE_DIR}/sdk ${PROJECT_SOURCE_DIR}/sdk/include)
