mote_library(bake)
target_link_libraries(mote_bake PUBLIC mote_output mote_render PRIVATE gif::gif)
