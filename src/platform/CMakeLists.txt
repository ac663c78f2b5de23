mote_library(platform)
target_link_libraries(mote_platform PUBLIC mote_render PRIVATE egl::egl Fontconfig::Fontconfig OpenMP::OpenMP_CXX)
