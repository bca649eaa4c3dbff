/* What every page has: its frame, and the panels that hold its parts. */
#ifndef SERVER_WEB_PAGES_LAYOUT_H
#define SERVER_WEB_PAGES_LAYOUT_H

#include "server/base/settings.h"
#include "server/web/http/request.h"
#include "server/web/pages/html.h"

enum section {
    SECTION_NONE,
    SECTION_PLAY,
    SECTION_SCORES,
    SECTION_CONTESTS,
    SECTION_WATCH,
    SECTION_GAMES,
    SECTION_STATS,
    SECTION_GUIDE,
    SECTION_COUNT
};

/* What a chat or a forum shows of a link to the page. */
enum { PREVIEW_SIZE = 400 };
struct preview {
    char title[PREVIEW_SIZE], description[PREVIEW_SIZE];
};

const char *layout_site_name(const struct club *club);

/* The home page has no heading. Unless there is a preview, the heading is the page's title too. */
void layout_open(struct evbuffer *out, const struct club *club, enum section section, const char *heading);
void layout_open_with_preview(struct evbuffer *out, const struct club *club, enum section section, const char *heading,
                              const struct preview *preview);
void layout_close(struct evbuffer *out, const struct club *club);

/* A panel is wide, or shares its row with the next. */
void layout_open_panel(struct evbuffer *out, const char *heading, bool wide);
void layout_close_panel(struct evbuffer *out);

/* What a page says when it is past the end of its list, which may have been longer when the link was made. */
#define PAST_THE_END "There are no more."

/*
 * Links along a list. `address` ends where a "from" parameter can follow. `previous` is 0 if that is the first page,
 * and `next` if there is none.
 */
void layout_pager(struct evbuffer *out, const char *address, bool is_first, int64_t previous, int64_t next);

struct fact {
    const char *label;
    int64_t value;
    bool omitted;
};

/* In the manner of the status line. */
void layout_facts(struct evbuffer *out, const struct fact *facts, int count);

/* A whole page. */
void layout_error(struct evbuffer *out, const struct club *club, struct fault fault);

#endif
