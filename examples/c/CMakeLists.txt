# A game's own build. It takes Mote from MOTE_SOURCE if that is set, and otherwise from an installed package.
cmake_minimum_required(VERSION 3.22)
project(play C)

if(MOTE_SOURCE)
    include(FetchContent)
    FetchContent_Declare(mote SOURCE_DIR ${MOTE_SOURCE})
    FetchContent_MakeAvailable(mote)
else()
    find_package(mote REQUIRED)
endif()

add_executable(play play.c)
target_link_libraries(play PRIVATE mote::runtime)
add_executable(play_static play.c)
target_link_libraries(play_static PRIVATE mote::runtime_static)
