include(${PROJECT_SOURCE_DIR}/third_party/googletest.cmake)
include(GoogleTest)

mote_sources(sources)
add_executable(mote_tests ${sources})
mote_compile_options(mote_tests)
target_include_directories(mote_tests PRIVATE .)
target_compile_definitions(mote_tests PRIVATE MOTE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(mote_tests PRIVATE mote_editor GTest::gmock_main)
# Unoptimised tests build in half the time, and what they test is optimised all the same.
target_compile_options(mote_tests PRIVATE -O0)
gtest_discover_tests(mote_tests DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

# Debian's packages are for Debian's Python, which need not be the first on the path.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB program_tests CONFIGURE_DEPENDS programs/test_*.py)
foreach(file IN LISTS program_tests)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME programs.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest -v ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs)
    set_tests_properties(programs.${name} PROPERTIES ENVIRONMENT MOTE=$<TARGET_FILE:mote> TIMEOUT 900 COST 100)
endforeach()

add_test(NAME examples.custom_stage COMMAND custom_stage)
set_tests_properties(examples.custom_stage PROPERTIES PASS_REGULAR_EXPRESSION "height after half a swing: -1.0")
