ferry_library(vr USES base frame PACKAGES cglm)
# So that its vectors and matrices may lie in any block of the heap.
target_compile_definitions(ferry_vr PUBLIC CGLM_ALL_UNALIGNED)
