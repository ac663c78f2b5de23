mote_library(artwork)
target_link_libraries(mote_artwork PUBLIC mote_asset PRIVATE assimp::assimp plist::plist squish::squish TIFF::TIFF
                      OpenEXR::OpenEXR tinygltf::tinygltf WebP::webpdemux WebP::webp yaml-cpp::yaml-cpp ZLIB::ZLIB)
