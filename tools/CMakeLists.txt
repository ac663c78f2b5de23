add_executable(make_textures textures/main.cpp textures/sprites.cpp textures/volumes.cpp textures/surfaces.cpp textures/paint.cpp)
target_link_libraries(make_textures PRIVATE glm::glm stb::stb OpenMP::OpenMP_CXX)
mote_compile_options(make_textures)
