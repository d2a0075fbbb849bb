foreach(name arithmetic convert properties status)
  ferry_test(${name} USES cpu)
endforeach()
