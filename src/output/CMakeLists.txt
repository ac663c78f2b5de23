mote_library(output)
target_link_libraries(mote_output PUBLIC mote_platform PRIVATE nlohmann_json::nlohmann_json)
