foreach(name gamepads gyro keyboard panel script settings sound_queue speaker wav)
  ferry_test(${name} USES present)
endforeach()
