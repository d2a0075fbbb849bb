ferry_test_library(puppet SOURCES audience.c puppet.c USES present testing)
foreach(name classify enhance interpolate screen world)
  ferry_test(${name} USES puppet DRAWS)
endforeach()

ferry_test(demo USES console demo)
ferry_test(profile USES formats vr)

ferry_guest(ring SOURCES guest/ring.c EXCLUDE_FROM_ALL)
ferry_test(ring USES shell NEEDS guest_ring)
