ferry_library(present USES base formats frame render PACKAGES inih samplerate sdl2)
