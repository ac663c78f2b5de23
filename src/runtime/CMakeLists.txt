mote_library(runtime)
target_include_directories(mote_runtime PUBLIC include)
target_compile_definitions(mote_runtime PRIVATE MOTE_VERSION="${PROJECT_VERSION}" MOTE_EXPORTS
                                                MOTE_PACKS_ONLY=$<BOOL:${MOTE_PACKS_ONLY}>)
target_link_libraries(mote_runtime PUBLIC mote_sim)

set(used fmt::fmt hwy::hwy stb::stb spng::spng ZLIB::ZLIB)
if(NOT MOTE_PACKS_ONLY)
    list(PREPEND used gif::gif pugixml::pugixml tinygltf::tinygltf tinyobjloader::tinyobjloader)
endif()
mote_public_library(runtime mote FOLDERS runtime sim draw graph asset effect USES ${used})
