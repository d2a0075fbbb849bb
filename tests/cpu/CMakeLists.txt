foreach(name decode idioms mmu quick)
  ferry_test(${name} USES rig)
endforeach()
