ferry_library(recomp USES machine)
