foreach(name doctor extract help info play refusals states vr window)
  ferry_test(${name} USES shell)
endforeach()
ferry_test(containers USES shell NEEDS disc_demo)
