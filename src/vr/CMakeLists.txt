ferry_library(vr USES base frame)
