foreach(name hci wiimote)
  ferry_test(${name} USES console)
endforeach()
