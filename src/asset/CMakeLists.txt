if(MOTE_PACKS_ONLY)
    mote_library(asset EXCLUDE formats apng gif grid_guess load_atlas load_mesh other_formats polygon sequence sheet_packer)
    target_link_libraries(mote_asset PUBLIC mote_effect PRIVATE spng::spng stb::stb ZLIB::ZLIB)
    return()
endif()

mote_library(asset EXCLUDE packs_only)
file(GLOB textures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*.png)
mote_embed(mote_asset embedded_textures ${textures})
target_link_libraries(mote_asset PUBLIC mote_effect PRIVATE gif::gif nlohmann_json::nlohmann_json pugixml::pugixml spng::spng
                                                            stb::stb tinygltf::tinygltf tinyobjloader::tinyobjloader ZLIB::ZLIB)
