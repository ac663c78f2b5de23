mote_library(runtime)
target_include_directories(mote_runtime PUBLIC include)
target_compile_definitions(mote_runtime PRIVATE MOTE_VERSION="${PROJECT_VERSION}" MOTE_EXPORTS)
target_link_libraries(mote_runtime PUBLIC mote_sim)

mote_public_library(runtime mote FOLDERS runtime sim asset effect
                    USES fmt::fmt gif::gif hwy::hwy pugixml::pugixml stb::stb tinygltf::tinygltf tinyobjloader::tinyobjloader)
