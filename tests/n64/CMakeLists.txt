ferry_guest(hello CONSOLE n64 SOURCES guest/hello.c EXCLUDE_FROM_ALL)
