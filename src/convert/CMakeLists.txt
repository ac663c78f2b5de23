mote_library(convert)
target_link_libraries(mote_convert PUBLIC mote_artwork mote_output PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml
                      tinygltf::tinygltf ZLIB::ZLIB)
