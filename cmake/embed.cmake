# Puts the shaders, the assets and the font into the executable, as the table that base/embedded.h declares.
file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS shaders/* assets/*.png)
list(APPEND embedded_files ${GPUCULL_FONT})

set(blobs "")
set(rows "")
foreach(path IN LISTS embedded_files)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
    if(path STREQUAL GPUCULL_FONT)
        set(name font.ttf)
    endif()
    string(MAKE_C_IDENTIFIER "embedded_${name}" id)
    string(APPEND blobs "__asm__(\".pushsection .rodata; ${id}: .incbin \\\"${path}\\\"; ${id}_end: .byte 0; .popsection\");\n"
        "extern const unsigned char ${id}[], ${id}_end[];\n")
    string(APPEND rows "    {\"${name}\", ${id}, ${id}_end},\n")
endforeach()

set(embedded_source ${PROJECT_BINARY_DIR}/embedded.c)
file(CONFIGURE OUTPUT ${embedded_source} @ONLY CONTENT
    "#include \"base/embedded.h\"\n@blobs@const EmbeddedFile embedded_files[] = {\n@rows@    {0}};\n")
set_source_files_properties(${embedded_source} PROPERTIES OBJECT_DEPENDS "${embedded_files}")
add_library(gpucull_embedded STATIC ${embedded_source})
target_include_directories(gpucull_embedded PRIVATE src)
