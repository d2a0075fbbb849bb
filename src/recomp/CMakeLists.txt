ferry_library(recomp USES machine PACKAGES libxxhash libzstd)
target_link_libraries(ferry_recomp PUBLIC ${CMAKE_DL_LIBS})
string(STRIP "'${CMAKE_C_COMPILER}' ${CMAKE_C_COMPILER_ARG1}" compiler)
target_compile_definitions(ferry_recomp PRIVATE "FERRY_COMPILER=\"${compiler}\"")

# Emitted C begins with these headers, so that a unit is one file that any compiler can take.
function(embed_prelude symbol)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE headers)
  add_custom_command(OUTPUT ${symbol}.txt DEPENDS ${headers} VERBATIM
    COMMAND sed -e "/^.include \"/d" -e "/^.pragma once/d" ${headers} > ${symbol}.txt)
  ferry_embed(ferry_recomp ${symbol} ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.txt)
  target_sources(ferry_recomp PRIVATE ${symbol}.txt)
endfunction()
set(common base/endian.h cpu/core.h recomp/unit.h recomp/runtime.h)
embed_prelude(ppc_prelude ${common} cpu/ppc/state.h cpu/ppc/core.h cpu/ppc/instructions.h
  cpu/ppc/fpu_convert.h cpu/ppc/meaning.h cpu/ppc/meaning_float.h cpu/ppc/meaning_access.h
  recomp/ppc/runtime.h)
embed_prelude(mips_prelude ${common} cpu/mips/state.h cpu/mips/core.h cpu/mips/instructions.h
  cpu/mips/meaning.h recomp/mips/runtime.h)
embed_prelude(microcode_prelude cpu/dsp/core.h cpu/dsp/meaning.h)

# Cached code is good only for the sources that made it.
file(GLOB_RECURSE makers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.[ch] ../cpu/*.[ch]
  ../base/endian.h)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/makers.txt DEPENDS ${makers} VERBATIM
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ${CMAKE_COMMAND} -E md5sum ${makers} > ${CMAKE_CURRENT_BINARY_DIR}/makers.txt)
ferry_embed(ferry_recomp recomp_makers ${CMAKE_CURRENT_BINARY_DIR}/makers.txt)
target_sources(ferry_recomp PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/makers.txt)

embed_prelude(rsp_prelude cpu/rsp/lanes.h cpu/rsp/core.h cpu/rsp/transfer.h cpu/rsp/vector.h
  cpu/rsp/meaning.h)
