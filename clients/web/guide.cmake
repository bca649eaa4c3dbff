# Writes guide.html from the Markdown in SOURCE, with the program CMARK.
execute_process(COMMAND ${CMARK} --extension table ${SOURCE} OUTPUT_VARIABLE html COMMAND_ERROR_IS_FATAL ANY)

# The site gives the page its heading, and each section a panel.
string(REGEX REPLACE "<h1>[^<]*</h1>" "<div class=\"guide\"><section>" html "${html}")
string(REPLACE "<h2>" "</section><section class=\"room wide\"><h2>" html "${html}")
string(REPLACE "src=\"guide/" "src=\"/guide/" html "${html}")
# The site has the game to link to, but not the other documents.
string(REGEX REPLACE "<a href=\"[^\"]*\">([^<]*)</a>" "\\1" html "${html}")
string(REPLACE "<p><strong>Now go and play.</strong></p>"
               "<p><a class=\"button main\" href=\"/play\">Now go and play</a></p>" html "${html}")

file(WRITE guide.html "${html}</section></div>\n")
