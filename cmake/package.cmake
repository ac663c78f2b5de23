# What is installed beside the libraries, and the packages that CPack makes of it all.

# The licences of what is built into Mote, in the words of the Debian packages that hold it.
set(notices ${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt)
file(WRITE ${notices} "Mote includes or links the libraries and fonts below. Each keeps its own licence.\n")
foreach(package libcli11-dev libexpected-dev libfast-float-dev libfmt-dev libgif-dev libglfw3-dev libglm-dev
                libhwy-dev libimgui-dev libmd4c-dev libpugixml-dev libspng-dev libstb-dev libtiff-dev libtinygltf-dev
                libtinyobjloader-dev nlohmann-json3-dev python3-glad zlib1g-dev
                libassimp-dev libimath-dev libopenexr-dev libplist-dev libsquish-dev libwebp-dev libyaml-cpp-dev
                fonts-inter fonts-fork-awesome)
    set(terms "See the library's own release for its licence.\n")
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(READ /usr/share/doc/${package}/copyright terms)
    endif()
    file(APPEND ${notices} "\n======== ${package} ========\n\n${terms}")
endforeach()

install(TARGETS mote)
install(FILES LICENSE README.md CHANGELOG.md ${notices} TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY presets DESTINATION ${CMAKE_INSTALL_DATADIR}/mote)

set(CPACK_PACKAGE_FILE_NAME mote-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Mote authors")
set(CPACK_STRIP_FILES ON)
if(WIN32)
    install(TARGETS mote_launcher)
    set(CPACK_GENERATOR ZIP)
else()
    set(data ${CMAKE_INSTALL_DATADIR})
    add_custom_command(OUTPUT mote.schema.json COMMAND mote schema > mote.schema.json DEPENDS mote)
    add_custom_target(mote_schema ALL DEPENDS mote.schema.json)
    install(FILES ${PROJECT_BINARY_DIR}/mote.schema.json DESTINATION ${data}/mote)
    install(FILES packaging/mote.desktop DESTINATION ${data}/applications)
    install(FILES packaging/mote.xml DESTINATION ${data}/mime/packages)
    install(FILES packaging/mote.png DESTINATION ${data}/icons/hicolor/256x256/apps)
    install(FILES packaging/mote.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/bundle_libraries.cmake)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl-mesa0, libgl1-mesa-dri") # Loaded at run time.
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
endif()
include(CPack)
