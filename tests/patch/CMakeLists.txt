set(sources guest/subject.c guest/places.S guest/lazy.S)
ferry_guest(patched SOURCES ${sources} EXCLUDE_FROM_ALL)
ferry_guest(patched_n64 CONSOLE n64 SOURCES ${sources} EXCLUDE_FROM_ALL)

set(subjects guest_patched guest_patched_n64)
ferry_test(patches USES shell NEEDS ${subjects})
ferry_test(drawing USES shell NEEDS ${subjects} guest_ring guest_mirror)
ferry_test(standalone USES shell NEEDS ${subjects} disc_reader guest_ring)
ferry_test(tutorial USES shell NEEDS disc_tutorial)

# The tests have ferry compile these. The target only gives the linter their flags.
add_library(patch_everything OBJECT EXCLUDE_FROM_ALL patches/everything.c patches/ring_view.c)
target_include_directories(patch_everything PRIVATE ${PROJECT_SOURCE_DIR}/include)
