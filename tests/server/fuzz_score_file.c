/* A score file is refused, or gives scores that can be printed. */
#include "protocol/text.h"
#include "scores/classic.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct classic_file file;

    if (classic_parse(data, size, &file))
        return 0;
    for (int i = 0; i < file.count; i++) {
        struct table table = {.count = 1, .lines = {{.result = file.scores[i].result, .imported = true}}};
        char line[SCORE_LINE_SIZE];

        text_copy(table.lines[0].name, SCORE_NAME_SIZE, file.scores[i].name);
        rankings_format(&table, 0, line);
        REQUIRE(file.scores[i].result.gold > 0);
        for (const char *character = line; *character; character++)
            REQUIRE(text_is_printable(*character));
    }
    return 0;
}
