foreach(name bytes file map memory_stream state)
  ferry_test(${name} USES base)
endforeach()
