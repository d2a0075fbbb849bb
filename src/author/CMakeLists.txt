add_executable(ferry-author main.c)
set_target_properties(ferry-author PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
ferry_link(ferry-author USES content)
