ferry_library(cpu USES base)
