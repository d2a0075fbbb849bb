foreach(name bytes file map memory_stream parallel state)
  ferry_test(${name} USES base)
endforeach()
