# How the files in third_party/ find a library: the system's package if there is one, or else a pinned release.
include(FetchContent)
option(MOTE_FETCH "Download the libraries that the system lacks" ON)
option(MOTE_FETCH_ALL "Use the pinned releases even where the system has a library" OFF)

# mote_require(FOUND WHAT PACKAGE): stops, naming the Debian package, unless the variable FOUND is true.
function(mote_require found what package)
    if(NOT ${found})
        message(FATAL_ERROR "${what} is missing. Install the Debian package ${package}, or let scripts/run do it.")
    endif()
endfunction()

# mote_find_package(TARGET NAME [ARGUMENT...]): afterwards TARGET exists if the system, or a parent project, has it.
macro(mote_find_package target)
    if(NOT TARGET ${target} AND NOT MOTE_FETCH_ALL)
        find_package(${ARGN} QUIET)
    endif()
endmacro()

# mote_find_library(TARGET HEADER LIBRARY): likewise, for a library that ships no CMake description.
function(mote_find_library target header library)
    if(TARGET ${target} OR MOTE_FETCH_ALL)
        return()
    endif()
    find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES ${library})
    find_library(${library}_LIBRARY ${library})
    if(${library}_INCLUDE_DIR AND ${library}_LIBRARY)
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE ${${library}_INCLUDE_DIR})
        target_link_libraries(${target} INTERFACE ${${library}_LIBRARY})
    endif()
endfunction()

# mote_fetch(NAME PACKAGE URL [SHA256]): unpacks a release into NAME_SOURCE_DIR, without running its own build.
# Only an address that holds a commit's id may go without a checksum.
function(mote_fetch name package url)
    set(check)
    if(ARGN)
        set(check URL_HASH SHA256=${ARGN})
    elseif(NOT url MATCHES "/archive/[0-9a-f]+\\.tar\\.gz$")
        message(FATAL_ERROR "The release of ${name} needs a checksum or a commit's id.")
    endif()
    mote_require(MOTE_FETCH ${name} ${package})
    message(STATUS "Using the pinned release of ${name}; on Debian, ${package} would serve")
    FetchContent_Declare(${name} URL ${url} ${check} SOURCE_SUBDIR not-built)
    FetchContent_MakeAvailable(${name})
    set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
    set(${name}_BINARY_DIR ${FETCHCONTENT_BASE_DIR}/${name}-build PARENT_SCOPE)
endfunction()

# mote_build_fetched(TARGET FOLDER [SOURCE...]): headers in FOLDER, and sources relative to it, as TARGET.
# The library itself is named third_party_ and the last part of TARGET.
function(mote_build_fetched target folder)
    string(REGEX REPLACE ".*::" "third_party_" library ${target})
    if(ARGN)
        list(TRANSFORM ARGN PREPEND ${folder}/ REGEX "^[^/][^:]")
        add_library(${library} STATIC EXCLUDE_FROM_ALL ${ARGN})
        set_target_properties(${library} PROPERTIES UNITY_BUILD OFF)
        target_include_directories(${library} SYSTEM PUBLIC ${folder})
    else()
        add_library(${library} INTERFACE)
        target_include_directories(${library} SYSTEM INTERFACE ${folder})
    endif()
    add_library(${target} ALIAS ${library})
endfunction()
