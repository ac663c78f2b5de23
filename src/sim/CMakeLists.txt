mote_library(sim)
target_link_libraries(mote_sim PUBLIC mote_draw)
