mote_library(bake)
target_link_libraries(mote_bake PUBLIC mote_output mote_picture PRIVATE gif::gif)
