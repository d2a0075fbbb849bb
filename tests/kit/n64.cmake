ferry_game(n64_extremes SOURCES guest/n64_extremes.c TARGETS n64 gamecube EXCLUDE_FROM_ALL)
ferry_game(n64_stream SOURCES guest/n64_stream.c TARGETS n64 ${shared})

ferry_test(n64 USES kit_checks DRAWS
  NEEDS trial_n64 loading_n64 mupen_run n64_extremes_n64 n64_extremes_gamecube n64_stream_n64)
ferry_test(n64_hardware USES console NEEDS trial_n64 n64_extremes_n64
  DEFINES BUILT="${CMAKE_CURRENT_BINARY_DIR}/")
