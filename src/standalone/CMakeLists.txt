ferry_library(standalone USES base content formats patch player port recomp render PACKAGES jansson)
# A standalone build has its libraries beside it. The older tag holds for what those need too.
target_link_options(ferry_standalone INTERFACE LINKER:--disable-new-dtags,-rpath,$ORIGIN/lib)
