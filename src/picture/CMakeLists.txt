mote_library(picture)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/picture/*)
mote_embed(mote_picture embedded_shaders ${shaders})
target_link_libraries(mote_picture PUBLIC mote_render)
