find_program(LIT NAMES lit lit.py HINTS ${LLVM_TOOLS_BINARY_DIR}
             ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit-tests COMMAND ${LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit-tests PROPERTIES TIMEOUT 3600)
