mote_library(render)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
mote_embed(mote_render embedded_shaders ${shaders})
target_link_libraries(mote_render PUBLIC mote_sim glad PRIVATE stb::stb)
