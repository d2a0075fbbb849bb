ferry_library(formats USES base PACKAGES spng nettle zlib libzstd liblzma libxxhash libarchive
  jansson cglm imagequant libturbojpeg samplerate sndfile)
find_package(BZip2 REQUIRED GLOBAL) # It has no pkg-config file.
target_link_libraries(ferry_formats PUBLIC BZip2::BZip2)
