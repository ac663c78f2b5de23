mote_library(convert)
target_link_libraries(mote_convert PUBLIC mote_platform PRIVATE b64::b64 nlohmann_json::nlohmann_json pugixml::pugixml
                                                                TIFF::TIFF ZLIB::ZLIB)
