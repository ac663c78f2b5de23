mote_library(sim)
target_link_libraries(mote_sim PUBLIC mote_asset PRIVATE hwy::hwy)
# Highway does the vectorising here. Left to itself, the compiler would make the scalar path a vector one too.
set_source_files_properties(simd/kernels.cpp PROPERTIES COMPILE_OPTIONS "${MOTE_NO_VECTORIZING}")
