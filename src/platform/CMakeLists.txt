# posix/ and windows/ each implement the headers here.
if(WIN32)
    mote_library(platform EXCLUDE posix)
    target_link_libraries(mote_platform PRIVATE glfw stb::stb)
else()
    mote_library(platform EXCLUDE windows)
    target_link_libraries(mote_platform PRIVATE egl::egl Fontconfig::Fontconfig)
endif()
target_link_libraries(mote_platform PUBLIC mote_render PRIVATE ${MOTE_OPENMP})
