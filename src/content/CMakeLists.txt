ferry_library(content USES base formats)
