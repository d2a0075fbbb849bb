ferry_library(present USES base formats frame render PACKAGES alsa inih samplerate sdl2)
