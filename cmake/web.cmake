# The module of the npm package: bare WebAssembly, which bindings/web loads with no code of Emscripten's.
# Only what its TypeScript declares is kept.
set(declarations ${PROJECT_SOURCE_DIR}/bindings/web/src/native.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
file(STRINGS ${declarations} exported REGEX "^  (mote_[a-z_]+|malloc|free)\\(")
string(REGEX MATCHALL "  [a-z_]+\\(" exported "${exported}")
list(TRANSFORM exported REPLACE "  (.*)\\(" "_\\1")
list(JOIN exported "," exported)

add_executable(mote_web $<TARGET_OBJECTS:mote_runtime>)
set_target_properties(mote_web PROPERTIES OUTPUT_NAME mote SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_libraries(mote_web PRIVATE mote_runtime)
target_link_options(mote_web PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=${exported} -sALLOW_MEMORY_GROWTH
                                     -sSTACK_SIZE=1MB -sMALLOC=emmalloc -sFILESYSTEM=0
                                     -Wl,-mllvm,-enable-merge-functions -sBINARYEN_EXTRA_PASSES=--gufa,-Oz,-Oz)
# The download is kept small, so only what runs for each particle is built for speed.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/graph/interpreter/kernels.cpp TARGET_DIRECTORY mote_graph
                            PROPERTIES COMPILE_OPTIONS -Os SKIP_UNITY_BUILD_INCLUSION ON)

# Code that tidies up after an exception is left out where the only one that can pass is running out of memory.
# That saves about 6 kB of the download, but what such a call had taken is not given back.
set(sim ${PROJECT_SOURCE_DIR}/src/sim)
set_source_files_properties(${sim}/context.cpp ${sim}/convoy.cpp ${sim}/pool.cpp TARGET_DIRECTORY mote_sim
                            PROPERTIES UNITY_GROUP catching)
foreach(group sim collision show step)
    set_source_files_properties(${PROJECT_BINARY_DIR}/src/sim/CMakeFiles/mote_sim.dir/Unity/unity_${group}_cxx.cxx
                                TARGET_DIRECTORY mote_sim PROPERTIES COMPILE_OPTIONS -fignore-exceptions)
endforeach()
target_compile_options(mote_effect PRIVATE -fignore-exceptions)
