cmake_minimum_required(VERSION 3.22)
project(mote VERSION 0.1.0 LANGUAGES C CXX)

option(MOTE_TESTS "Build the tests" OFF)
option(MOTE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/targets.cmake)
include(cmake/require.cmake)
foreach(dependency cli11 egl expected fmt fontconfig fonts giflib glad glfw glm highway imgui json openmp pugixml stb tinygltf tinyobjloader)
    include(third_party/${dependency}.cmake)
endforeach()

# Each folder depends only on those before it.
foreach(folder effect asset sim render platform editor cli)
    add_subdirectory(src/${folder})
endforeach()
add_subdirectory(tools)
add_subdirectory(examples)

enable_testing()
if(MOTE_TESTS)
    add_subdirectory(tests)
endif()
