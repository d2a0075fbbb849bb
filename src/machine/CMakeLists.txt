ferry_library(machine USES cpu)
