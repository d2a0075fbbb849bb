ferry_test(banner USES launcher)
foreach(name pages window)
  ferry_test(${name} USES launcher shell)
endforeach()
