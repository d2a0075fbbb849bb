set(content ${CMAKE_CURRENT_BINARY_DIR}/strains_content)
add_custom_command(OUTPUT ${content}/glow.png DEPENDS ps1_content.py make_content.py VERBATIM
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/ps1_content.py ${content})
add_custom_target(strains_content DEPENDS ${content}/glow.png)
ferry_game(strains SOURCES guest/strains.c ID GKSE TARGETS gamecube ps1
  CONTENT ${content} CONTENT_DEPENDS strains_content EXCLUDE_FROM_ALL)

ferry_test(ps1 USES kit_checks DRAWS
  NEEDS trial_ps1 loading_ps1 mednafen_run strains_ps1 strains_gamecube)
