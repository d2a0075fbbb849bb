ferry_guest(reader SOURCES guest/reader.c EXCLUDE_FROM_ALL)
ferry_disc(reader CONSOLE gamecube ID GRDPFY TITLE "A reader's disc" MODULES guest/modules/counter.c
  EXCLUDE_FROM_ALL)

ferry_test(disc USES console content NEEDS disc_reader
  DEFINES READER="${CMAKE_CURRENT_BINARY_DIR}/reader")
