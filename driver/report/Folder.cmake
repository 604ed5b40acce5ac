# Builds the HTML report's style and script into the program.
set(PAGE_PARTS ${CMAKE_CURRENT_LIST_DIR}/Page.css ${CMAKE_CURRENT_LIST_DIR}/Page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PAGE_PARTS})
foreach(Part IN LISTS PAGE_PARTS)
  cmake_path(GET Part FILENAME Name)
  file(READ ${Part} Text)
  file(CONFIGURE OUTPUT generated/${Name}.inc CONTENT "R\"part(@Text@)part\"\n" @ONLY)
endforeach()
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/Html.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The rules' pages lie beside the program here as they do once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-lint)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/cuda-lint/manual SYMBOLIC)
