cmake_minimum_required(VERSION 3.25)
set(CMAKE_ASM_COMPILER clang-19 CACHE FILEPATH "Only the console's programs have assembly")
project(ferry VERSION 0.1.0 LANGUAGES C ASM)

option(FERRY_WERROR "Treat warnings as errors" OFF)
option(FERRY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on: they mark bugs of ours, and none is on a hot path.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/ferry.cmake)
include(cmake/guest.cmake)
include(cmake/native.cmake)
include(cmake/disc.cmake)
include(cmake/kit.cmake)
include(cmake/test.cmake)

add_subdirectory(kit)

# Every other folder with a CMakeLists.txt is a part; targets may name each other in any order.
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  sdk/CMakeLists.txt demo/CMakeLists.txt src/*/CMakeLists.txt bench/CMakeLists.txt
  packaging/CMakeLists.txt tests/*/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
