foreach(name bytes file map state)
  ferry_test(${name} USES base)
endforeach()
