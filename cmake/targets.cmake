# How Mote's own targets are compiled.

function(mote_compile_options target)
    # Fused multiply-adds round differently from one processor to the next, so they are never formed.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno
                                             $<$<BOOL:${MOTE_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # g++ 12 sees an impossible overlap inside std::string (GCC bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# mote_sources(VARIABLE): every source file in the current folder and below.
macro(mote_sources variable)
    file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.cpp)
endmacro()

# mote_library(NAME): the current folder as the static library mote_NAME.
function(mote_library name)
    mote_sources(sources)
    add_library(mote_${name} STATIC ${sources})
    target_include_directories(mote_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    mote_compile_options(mote_${name})
endfunction()

# mote_embed(TARGET FUNCTION FILE...): defines mote::FUNCTION(), which lists the files (see asset/embedded.h).
function(mote_embed target function)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}" -P ${script}
        DEPENDS ${ARGN} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
