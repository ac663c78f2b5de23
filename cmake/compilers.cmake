# All that is particular to a compiler or its linker. MSVC's forms follow its documentation, and have not been run.

if(MSVC)
    # Without /fp:contract, MSVC 2022 forms no fused multiply-adds.
    set(MOTE_OWN_OPTIONS /W4 /fp:precise /utf-8 /permissive- /Zc:__cplusplus /bigobj /DNOMINMAX /D_CRT_SECURE_NO_WARNINGS
                         $<$<BOOL:${MOTE_WERROR}>:/WX>)
    set(MOTE_NO_VECTORIZING "") # It has no such option. The bits are the same either way.
    set(MOTE_NO_OPTIMIZING /Od)
    set(MOTE_CXX_LIBRARIES "")
    set(MOTE_WINDOWED_MAIN /ENTRY:mainCRTStartup)
else()
    # Fused multiply-adds round differently from one processor to the next, so they are never formed.
    set(MOTE_OWN_OPTIONS -Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno $<$<BOOL:${MOTE_WERROR}>:-Werror>)
    set(MOTE_NO_VECTORIZING -fno-tree-vectorize)
    set(MOTE_NO_OPTIMIZING -O0)
    set(MOTE_CXX_LIBRARIES -lstdc++ -lm)
    set(MOTE_WINDOWED_MAIN "")
endif()

set(MOTE_SELF_CONTAINED -static-libstdc++ -static-libgcc LINKER:--no-undefined) # For a plug-in on Linux.
set(MOTE_OWN_FOLDER $ORIGIN) # In a library's search path.
if(APPLE)
    set(MOTE_OWN_FOLDER @loader_path)
    set(MOTE_CXX_LIBRARIES -lc++)
endif()

if(MINGW)
    add_link_options(-static) # So that neither the program nor the DLL needs the compiler's libraries beside it.
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ spills AVX vectors as if Windows aligned its stack for them (GCC bug 54412).
    list(APPEND MOTE_OWN_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees an impossible overlap inside std::string (GCC bug 105329).
    list(APPEND MOTE_OWN_OPTIONS -Wno-restrict)
endif()

function(mote_compile_options target)
    target_compile_options(${target} PRIVATE ${MOTE_OWN_OPTIONS})
endfunction()
