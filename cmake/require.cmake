# mote_require(FOUND WHAT PACKAGE): stops, naming the Debian package, unless the variable FOUND is true.
function(mote_require found what package)
    if(NOT ${found})
        message(FATAL_ERROR "${what} is missing. Install the Debian package ${package}, or let scripts/run do it.")
    endif()
endfunction()

# mote_find_package(NAME PACKAGE [ARGUMENT...])
macro(mote_find_package name package)
    find_package(${name} ${ARGN} QUIET)
    mote_require(${name}_FOUND ${name} ${package})
endmacro()

# mote_find_library(TARGET HEADER LIBRARY PACKAGE): for a library that ships no CMake description.
function(mote_find_library target header library package)
    find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES ${library})
    find_library(${library}_LIBRARY ${library})
    mote_require(${library}_INCLUDE_DIR ${header} ${package})
    mote_require(${library}_LIBRARY lib${library} ${package})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${${library}_INCLUDE_DIR})
    target_link_libraries(${target} INTERFACE ${${library}_LIBRARY})
endfunction()
