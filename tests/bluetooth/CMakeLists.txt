foreach(name hci usb wiimote)
  ferry_test(${name} USES console)
endforeach()
