foreach(name gamepads keyboard script settings sound_queue wav)
  ferry_test(${name} USES present)
endforeach()
