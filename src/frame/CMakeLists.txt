ferry_library(frame USES base PACKAGES cglm libxxhash)
# So that cglm's vectors and matrices may lie in any block of the heap.
target_compile_definitions(ferry_frame PUBLIC CGLM_ALL_UNALIGNED)
ferry_embed(ferry_frame frame_glsl_fields fields.glsl)
