ferry_library(port USES base console formats mods vr PACKAGES libxxhash)
