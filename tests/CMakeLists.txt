include(${PROJECT_SOURCE_DIR}/third_party/googletest.cmake)
include(GoogleTest)

# mote_test_program(NAME LIBRARY LABEL FOLDER...)
function(mote_test_program name library label)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    mote_group_by_folder(${name} ${sources})
    mote_compile_options(${name})
    target_link_libraries(${name} PRIVATE mote_test_support ${library})
    gtest_discover_tests(${name} DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 LABELS ${label})
endfunction()

add_library(mote_test_support STATIC support.cpp random_effect.cpp)
mote_compile_options(mote_test_support)
target_include_directories(mote_test_support PUBLIC .)
target_compile_definitions(mote_test_support PUBLIC MOTE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(mote_test_support PUBLIC mote_convert mote_runtime GTest::gmock_main)
# Unoptimised tests build in half the time, and what they test is optimised all the same.
target_compile_options(mote_test_support PUBLIC ${MOTE_NO_OPTIMIZING})

mote_test_program(mote_library_tests mote_convert library asset convert effect graph runtime sim)
mote_test_program(mote_editor_tests mote_editor editor editor render)
add_subdirectory(fuzz)

add_executable(frozen_client frozen/client.c)
target_link_libraries(frozen_client PRIVATE mote::runtime)
add_test(NAME frozen.client COMMAND frozen_client ${CMAKE_CURRENT_SOURCE_DIR}/frozen/every_key_1.mote.json)

# Debian's packages are for Debian's Python, which need not be the first on the path.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB program_tests CONFIGURE_DEPENDS programs/test_*.py)
foreach(file IN LISTS program_tests)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME programs.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest -v ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs)
    set_tests_properties(programs.${name} PROPERTIES ENVIRONMENT MOTE=$<TARGET_FILE:mote> TIMEOUT 900 COST 100)
endforeach()

add_executable(frozen_custom_stage frozen/custom_stage.cpp)
target_link_libraries(frozen_custom_stage PRIVATE mote_sim)
add_test(NAME frozen.custom_stage COMMAND frozen_custom_stage)
add_test(NAME examples.custom_stage COMMAND custom_stage)
set_tests_properties(frozen.custom_stage examples.custom_stage PROPERTIES
                     PASS_REGULAR_EXPRESSION "height after half a swing: -1.0")
