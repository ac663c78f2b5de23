mote_library(render)
target_include_directories(mote_render PUBLIC include)
target_compile_definitions(mote_render PRIVATE MOTE_GL_EXPORTS)
target_link_libraries(mote_render PUBLIC mote_runtime mote_glad)

mote_public_library(gl mote_gl FOLDERS render glad)
target_link_libraries(mote_gl_static INTERFACE mote_runtime_static)
if(TARGET mote_gl_shared)
    # It has none of the runtime's insides to link, so it can use only what mote.h offers every renderer.
    target_link_libraries(mote_gl_shared PUBLIC mote_runtime_shared)
    # A sanitizer's own functions are left for the program to bring.
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
        target_link_options(mote_gl_shared PRIVATE LINKER:--no-undefined)
    endif()
endif()
