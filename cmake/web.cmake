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
                                     -sSTACK_SIZE=1MB -sFILESYSTEM=0 -sERROR_ON_UNDEFINED_SYMBOLS=0)
# What runs only while loading is built for size.
foreach(folder effect asset draw)
    target_compile_options(mote_${folder} PRIVATE -Oz)
endforeach()
