# Each target is replayed on its seeds by the tests, and fuzzed by scripts/fuzz.
file(GLOB TARGET_SOURCES CONFIGURE_DEPENDS *.cpp)
list(FILTER TARGET_SOURCES EXCLUDE REGEX "/Replay.cpp$")
add_library(Replay OBJECT Replay.cpp)
target_link_libraries(Replay PRIVATE ClangLibraries)

# Only the code that the targets reach is built again. It comes first at the link, and the ordinary
# libraries supply the rest.
file(GLOB FUZZED_SOURCES CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/checks/models/Description.cpp ${PROJECT_SOURCE_DIR}/checks/models/Ptx.cpp
     ${PROJECT_SOURCE_DIR}/checks/lower/PtxParser.cpp  ${PROJECT_SOURCE_DIR}/checks/config/*.cpp
     ${PROJECT_SOURCE_DIR}/driver/commands/*.cpp ${PROJECT_SOURCE_DIR}/driver/gate/*.cpp
     ${PROJECT_SOURCE_DIR}/driver/report/*.cpp ${PROJECT_SOURCE_DIR}/driver/result/*.cpp
     ${PROJECT_SOURCE_DIR}/driver/support/*.cpp ${PROJECT_SOURCE_DIR}/driver/lsp/Frames.cpp)
add_library(Instrumented STATIC EXCLUDE_FROM_ALL ${FUZZED_SOURCES})
target_link_libraries(Instrumented PUBLIC CudaLintDriver)
target_include_directories(Instrumented PRIVATE ${PROJECT_BINARY_DIR}/driver/generated)
target_compile_definitions(Instrumented PRIVATE $<TARGET_PROPERTY:CudaLintDriver,COMPILE_DEFINITIONS>)
target_compile_options(Instrumented PUBLIC ${SANITIZERS} -fsanitize=fuzzer-no-link -gline-tables-only)
target_link_options(Instrumented PUBLIC ${SANITIZERS} -fsanitize=fuzzer)
get_target_property(Headers CudaLintDriver PRECOMPILE_HEADERS)
set_target_properties(Instrumented PROPERTIES EXPORT_COMPILE_COMMANDS OFF PRECOMPILE_HEADERS "${Headers}")

foreach(Source IN LISTS TARGET_SOURCES)
  cmake_path(GET Source STEM Name)
  file(GLOB Seeds CONFIGURE_DEPENDS seeds/${Name}/*)
  add_executable(replay-${Name} ${Source})
  target_link_libraries(replay-${Name} PRIVATE Replay CudaLintDriver)
  add_test(NAME fuzz-seeds-${Name} COMMAND replay-${Name} ${Seeds})

  add_executable(fuzz-${Name} EXCLUDE_FROM_ALL ${Source})
  target_link_libraries(fuzz-${Name} PRIVATE Instrumented)
  set_target_properties(fuzz-${Name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  set_target_properties(fuzz-${Name} replay-${Name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
