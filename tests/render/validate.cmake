# ferry_validate(TEST): runs a test under Vulkan's validation layer, and fails it on any report.
function(ferry_validate test)
  set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/driver-leaks.txt)
  set_property(TEST ${test} PROPERTY FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
endfunction()
