# Writes assets.c from the list FILES.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.json "application/json")
set(type.svg "image/svg+xml")
set(type.txt "text/plain; charset=utf-8")

foreach(file ${FILES})
    get_filename_component(name ${file} NAME)
    get_filename_component(extension ${file} LAST_EXT)
    file(SIZE ${file} size)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND rows "    {\"${name}\", \"${type${extension}}\", ${size}, (const unsigned char[]){${bytes}}},\n")
endforeach()

string(SHA256 digest "${rows}")
string(SUBSTRING ${digest} 0 8 edition)
file(WRITE assets.c "#include \"server/web/assets.h\"\n\nconst int64_t assets_edition = 0x${edition};\n"
                    "const struct asset assets[] = {\n${rows}    {0},\n};\n")
