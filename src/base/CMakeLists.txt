ferry_library(base PACKAGES inih)
