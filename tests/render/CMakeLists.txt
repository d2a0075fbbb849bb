include(validate.cmake)
ferry_test(replay USES render)
ferry_validate(render/replay)
