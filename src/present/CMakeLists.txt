ferry_library(present USES base formats frame render vr PACKAGES alsa fontconfig freetype2 inih libxxhash openxr
  samplerate sdl2 x11)
