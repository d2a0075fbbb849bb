ferry_library(formats USES base PACKAGES spng nettle zlib libzstd liblzma libxxhash libarchive
  jansson cglm imagequant libturbojpeg soxr sndfile liblz4 lzo2 libdeflate)
target_include_directories(ferry_formats PUBLIC ${PROJECT_SOURCE_DIR}/include)
find_package(BZip2 REQUIRED GLOBAL) # It has no pkg-config file.
target_link_libraries(ferry_formats PUBLIC BZip2::BZip2)
