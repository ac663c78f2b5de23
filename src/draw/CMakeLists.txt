mote_library(draw)
file(GLOB library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/library/*)
mote_embed(mote_draw embedded_shader_library ${library})
target_link_libraries(mote_draw PUBLIC mote_asset mote_graph PRIVATE stb::stb)
