ferry_library(launcher USES base formats mods player port present recomp PACKAGES expat libxxhash)
# The top of the demo's title screen.
ferry_embed(ferry_launcher demo_banner demo_banner.png)
