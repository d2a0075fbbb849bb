foreach(name bytes file map)
  ferry_test(${name} USES base)
endforeach()
