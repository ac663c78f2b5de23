mote_library(effect)
target_link_libraries(mote_effect PUBLIC glm::glm fmt::fmt tl::expected PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json)
