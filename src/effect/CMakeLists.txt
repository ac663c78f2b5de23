mote_library(effect)
target_link_libraries(mote_effect PUBLIC glm::glm fmt::fmt tl::expected PRIVATE nlohmann_json::nlohmann_json)
