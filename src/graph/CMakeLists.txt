mote_library(graph)
target_link_libraries(mote_graph PUBLIC mote_effect PRIVATE hwy::hwy)
# Highway does the vectorising here. Left to itself, the compiler would make the scalar path a vector one too.
set_source_files_properties(interpreter/kernels.cpp PROPERTIES COMPILE_OPTIONS "${MOTE_NO_VECTORIZING}")
