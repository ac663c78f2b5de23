file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_bench ${sources})
mote_compile_options(mote_bench)
target_compile_definitions(mote_bench PRIVATE MOTE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(mote_bench PRIVATE mote_platform mote_picture)

add_executable(mote_game_bench game/main.cpp)
mote_compile_options(mote_game_bench)
target_link_libraries(mote_game_bench PRIVATE mote::runtime ${MOTE_OPENMP})
