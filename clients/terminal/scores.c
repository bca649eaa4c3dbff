#include "clients/terminal/scores.h"

#include "clients/terminal/connect.h"
#include "clients/terminal/destination.h"
#include "clients/terminal/link.h"
#include "clients/terminal/report_error.h"
#include "protocol/key.h"
#include "protocol/view/view.h"
#include <stdio.h>
#include <string.h>

enum { HEADING_ROWS = 2, MOST_PAGES = 100 };

struct reader {
    struct link link;
    bool asked;
    int pages;
    char last_line[SCREEN_COLUMNS + 1];
};

/* The table runs down to a blank row, or to the heading that offers more. Returns the row after it. */
static int table_end(const struct screen *screen)
{
    char line[SCREEN_COLUMNS + 1];
    int y = 1;

    for (; y < SCREEN_ROWS && screen->cells[y][0].style != ROLE_HEADING; y++) {
        screen_row_text(screen, y, line);
        if (line[0] == '\0')
            break;
    }
    return y;
}

static void print_page(struct reader *reader)
{
    const struct screen *screen = &reader->link.screen;
    bool repeats_heading = reader->pages > 0 && screen->cells[0][0].style == ROLE_HEADING;
    int end = table_end(screen);
    char line[SCREEN_COLUMNS + 1];

    screen_row_text(screen, end - 1, line);
    if (strcmp(line, reader->last_line) == 0) /* Drawn again, for an operator's notice. */
        return;
    for (int y = repeats_heading ? HEADING_ROWS : 0; y < end; y++) {
        screen_row_text(screen, y, reader->last_line);
        puts(reader->last_line);
    }
    reader->pages++;
    link_send(&reader->link, &(uint8_t){KEY_ENTER}, 1);
}

static void on_frame(struct link *link)
{
    struct reader *reader = CONTAINER_OF(link, struct reader, link);

    if (!reader->asked)
        link_send(link, (const uint8_t *)"s", 1);
    else if (link->decoder.wait == WAIT_PAGE && reader->pages < MOST_PAGES)
        print_page(reader);
    else
        link_close(link);
    reader->asked = true;
}

bool scores_print(struct event_base *base, struct destination *server)
{
    struct reader reader = {.link.on_frame = on_frame};
    struct connect_result attempt = connect_to_server(base, server);

    if (attempt.untrusted)
        return false;
    if (!attempt.stream)
        return report_error("%s", attempt.fault);
    link_open(&reader.link, attempt.stream, (struct link_hello){server, "", "", false});
    link_run(&reader.link);
    if (!link_explain_end(&reader.link))
        return false;
    if (reader.pages == 0)
        return report_error("the server did not show its scores");
    return true;
}
