# The layout is fixed, since the program finds its data at ../share.

install(TARGETS cuda-lint RUNTIME DESTINATION bin)
# The wheel looks for no LLVM outside itself, and so has no clang-tidy to load the plugin.
if(NOT SKBUILD)
  set_target_properties(cuda-lint CudaLintPlugin PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS CudaLintPlugin LIBRARY DESTINATION lib)
endif()
# Not in share/doc, which slim container images leave out: --explain reads it.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/cuda-lint/manual)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/cuda-lint)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/driver/dialect/include DESTINATION share/cuda-lint)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME cuda-lint)
install(FILES completion.zsh DESTINATION share/zsh/site-functions RENAME _cuda-lint)
install(CODE "
  execute_process(COMMAND [[$<TARGET_FILE:cuda-lint>]] --man-page
                  -o [[${CMAKE_CURRENT_BINARY_DIR}/cuda-lint.1]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cuda-lint.1 DESTINATION share/man/man1)

# NVIDIA's headers, if scripts/set-up fetched them, are installed but never packaged.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-lint/toolkit DESTINATION share/cuda-lint
        COMPONENT Toolkit OPTIONAL)

# On request, and in the wheel: a copy of all that the program needs of LLVM.
install(CODE "
  set(Program [[$<TARGET_FILE:cuda-lint>]])
  set(ClangHeaders [[${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}]])
  include([[${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake]])" COMPONENT Bundle EXCLUDE_FROM_ALL)
# Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
set_property(TARGET cuda-lint APPEND PROPERTY INSTALL_RPATH $ORIGIN/../lib/cuda-lint/lib)
target_link_options(cuda-lint PRIVATE LINKER:--disable-new-dtags)

include(CMakePackageConfigHelpers)
set(PACKAGE_FOLDER ${PROJECT_BINARY_DIR}/lib/cmake/CudaLint)
foreach(File CudaLintConfig.cmake CudaLintRun.cmake)
  configure_file(${File} ${PACKAGE_FOLDER}/${File} COPYONLY)
endforeach()
write_basic_package_version_file(${PACKAGE_FOLDER}/CudaLintConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PACKAGE_FOLDER} DESTINATION lib/cmake)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} cuda-lint Unspecified /)
set(CPACK_PACKAGE_CONTACT "The cuda-lint project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Static analyser for CUDA source")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds misuse of CUDA that compiles cleanly and then corrupts data or crashes.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Clang's own headers and those of libstdc++ are read in every parse.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-cpp22, libllvm22, libclang-common-22-dev, g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-22, git")
include(CPack)
