ferry_library(base)
