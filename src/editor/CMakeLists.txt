mote_library(editor)
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.mote.json)
mote_embed(mote_editor embedded_presets ${presets})
mote_embed(mote_editor embedded_templates ${CMAKE_CURRENT_SOURCE_DIR}/templates.mote.json)
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/tutorial-*.png
     ${PROJECT_SOURCE_DIR}/docs/images/*.jpg)
mote_embed(mote_editor embedded_manual ${manual})
mote_embed(mote_editor embedded_fonts ${MOTE_TEXT_FONT} ${MOTE_HEADING_FONT} ${MOTE_ICON_FONT})
target_link_libraries(mote_editor PUBLIC mote_bake mote_convert PRIVATE imgui::imgui md4c::md4c nlohmann_json::nlohmann_json Threads::Threads)
