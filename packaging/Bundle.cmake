# Run at install time. Copies the libraries that Program loads, and Clang's built-in headers, into
# lib/cuda-lint. That folder is laid out as LLVM's own, since its libraries look in ../lib.

set(Bundle "${CMAKE_INSTALL_PREFIX}/lib/cuda-lint")

# Debian's licences go with its libraries.
function(install_licence Library)
  # dpkg may know the file by its path from before /lib was merged into /usr.
  string(REGEX REPLACE "^/usr/" "*/" Pattern "${Library}")
  execute_process(COMMAND dpkg-query --search "${Pattern}" OUTPUT_VARIABLE Owner ERROR_QUIET)
  string(REGEX MATCH "^[^:,]+" Package "${Owner}")
  if(Package AND EXISTS "/usr/share/doc/${Package}/copyright")
    file(REAL_PATH "/usr/share/doc/${Package}/copyright" Licence)
    file(INSTALL "${Licence}" DESTINATION "${Bundle}/licences" RENAME ${Package})
  else()
    message(STATUS "No licence found for ${Library}; add it before you pass the copy on")
  endif()
endfunction()

execute_process(COMMAND ldd "${Program}" OUTPUT_VARIABLE Loaded COMMAND_ERROR_IS_FATAL ANY)
if(Loaded MATCHES "([^\t ]+) => not found")
  message(FATAL_ERROR "${Program} needs ${CMAKE_MATCH_1}, which is missing")
endif()
string(REGEX MATCHALL "=> [^\n]+ \\(0x" Lines "${Loaded}")
foreach(Line IN LISTS Lines)
  string(REGEX REPLACE "^=> (.+) \\(0x$" "\\1" Library "${Line}")
  cmake_path(GET Library FILENAME Name)
  # The C library must be the one of the machine's loader.
  if(NOT Name MATCHES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\\.so")
    # A wheel cannot hold links, so the file itself takes the name that is looked for.
    file(REAL_PATH "${Library}" Library)
    file(INSTALL "${Library}" DESTINATION "${Bundle}/lib" RENAME ${Name})
    install_licence("${Library}")
  endif()
endforeach()

cmake_path(GET ClangHeaders FILENAME Version)
file(REAL_PATH "${ClangHeaders}/include" Headers)
file(INSTALL "${Headers}/" DESTINATION "${Bundle}/lib/clang/${Version}/include" MESSAGE_NEVER)
