#include "clients/mega65/screens/notice.h"

#include "clients/mega65/line.h"
#include "clients/mega65/view.h"

uint8_t notice_count_rows(void)
{
    const char *rest = view.notice;
    uint8_t rows;

    for (rows = 0; *rest != '\0'; ++rows) {
        rest = line_add_words(rest);
        line_start_at(0);
    }
    return rows;
}

void notice_draw(uint8_t row, uint8_t end)
{
    const char *rest = view.notice;

    for (; *rest != '\0' && row != end; ++row) {
        line_style = STYLE_KEY | CELLS_STANDOUT;
        line_add_glyph(' ');
        rest = line_add_words(rest);
        line_show(row);
    }
}
