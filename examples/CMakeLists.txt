add_executable(play EXCLUDE_FROM_ALL c/play.c)
target_link_libraries(play PRIVATE mote::runtime_static)
if(NOT MOTE_EDITOR OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(custom_stage custom_stage.cpp)
mote_compile_options(custom_stage)
target_link_libraries(custom_stage PRIVATE mote_sim)

add_executable(shooting_gallery shooting_gallery/main.cpp)
mote_compile_options(shooting_gallery)
target_compile_definitions(shooting_gallery PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/shooting_gallery")
target_link_libraries(shooting_gallery PRIVATE mote::gl glfw glm::glm mote_glad)

add_executable(own_renderer own_renderer.c)
mote_compile_options(own_renderer)
target_link_libraries(own_renderer PRIVATE mote::runtime glfw mote_glad)
