if(CMAKE_CROSSCOMPILING)
  return()
endif()

# A package is never made from a build under the sanitizers.
if(NOT FERRY_SANITIZE)
  ferry_test(deb USES shell NEEDS kit manual)
endif()
