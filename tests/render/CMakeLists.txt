ferry_test(replay USES render DRAWS)
ferry_test(shaders USES render DRAWS)
