# How Mote's own targets are put together.

# mote_group_by_folder(TARGET SOURCE...): a unity build, where one is asked for, joins only the files of one folder.
function(mote_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        get_filename_component(folder ${source} DIRECTORY)
        get_filename_component(folder ${folder} NAME)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()

# mote_sources(VARIABLE): every source file in the current folder and below.
macro(mote_sources variable)
    file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.cpp)
endmacro()

# mote_library(NAME [EXCLUDE folder-or-stem...]): the current folder as the static library mote_NAME.
function(mote_library name)
    mote_sources(sources)
    cmake_parse_arguments(PARSE_ARGV 1 own "" "" EXCLUDE)
    foreach(folder IN LISTS own_EXCLUDE)
        file(GLOB excluded ${folder}/*.cpp ${folder}.cpp)
        list(REMOVE_ITEM sources ${excluded})
    endforeach()
    add_library(mote_${name} STATIC ${sources})
    mote_group_by_folder(mote_${name} ${sources})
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

# mote_public_library(NAME FILE FOLDERS folder... [USES target...]): what games link, as mote::NAME (shared) and
# mote::NAME_static. Each holds the folders' code, and that of any library in USES that the system lacked.
function(mote_public_library name file)
    cmake_parse_arguments(PARSE_ARGV 2 own "" "" "FOLDERS;USES")
    list(TRANSFORM own_FOLDERS REPLACE ".+" "$<TARGET_OBJECTS:mote_\\0>" OUTPUT_VARIABLE objects)
    set(system_targets)
    set(system_flags)
    foreach(target IN LISTS own_USES)
        string(REGEX REPLACE ".*::" "" library ${target})
        if(TARGET third_party_${library})
            list(APPEND objects $<TARGET_OBJECTS:third_party_${library}>)
        else()
            list(APPEND system_targets ${target})
            string(REPLACE ZLIB z library ${library})
            list(APPEND system_flags -l${library})
        endif()
    endforeach()
    if(own_USES)
        list(APPEND system_flags ${MOTE_CXX_LIBRARIES}) # For a game in C.
    endif()

    set(kinds static)
    get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(has_shared_libraries)
        list(APPEND kinds shared)
    endif()
    foreach(kind IN LISTS kinds)
        set(target mote_${name}_${kind})
        string(TOUPPER ${kind} type)
        string(REPLACE _shared "" public ${name}_${kind})
        add_library(${target} ${type} ${objects})
        add_library(mote::${public} ALIAS ${target})
        target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${public} LINKER_LANGUAGE CXX
                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                              MOTE_SYSTEM_LIBRARIES "${system_flags}")
    endforeach()
    list(TRANSFORM system_targets REPLACE ".+" "$<LINK_ONLY:\\0>" OUTPUT_VARIABLE linked)
    target_link_libraries(mote_${name}_static INTERFACE "$<BUILD_INTERFACE:${linked}>" "$<INSTALL_INTERFACE:${system_flags}>")
    if(NOT has_shared_libraries)
        return()
    endif()
    target_link_libraries(mote_${name}_shared PRIVATE ${system_targets})
    # Every compiler's DLL has the name that the bindings look for, and an import library apart from the static one.
    set_target_properties(mote_${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 PREFIX lib IMPORT_PREFIX lib
                          INSTALL_RPATH "${MOTE_OWN_FOLDER};${MOTE_OWN_FOLDER}/mote")
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        target_link_options(mote_${name}_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    endif()
endfunction()
