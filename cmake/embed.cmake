# Writes OUTPUT, a source file in which FUNCTION lists the names and bytes of FILES.
file(WRITE ${OUTPUT} "#include \"asset/embedded.h\"\nnamespace mote {\nEmbeddedFiles ${FUNCTION}() {\n"
                     "static constexpr EmbeddedFile files[] = {\n")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    file(SIZE ${path} size)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    file(APPEND ${OUTPUT} "{\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(APPEND ${OUTPUT} "};\nreturn files;\n}\n}\n")
