mote_library(bake)
target_link_libraries(mote_bake PUBLIC mote_convert mote_picture PRIVATE gif::gif nlohmann_json::nlohmann_json)
