ferry_library(cpu USES base)
ferry_embed(ferry_cpu dsp_rom_source dsp/rom.dsp)
