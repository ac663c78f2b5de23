mote_library(editor)
target_link_libraries(mote_editor PUBLIC mote_platform)
