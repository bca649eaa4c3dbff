#include "server/web/pages/layout.h"

#include "protocol/view/glyph.h"
#include "server/web/assets.h"
#include <string.h>

static void write_navigation(struct evbuffer *out, enum section current)
{
    static const struct {
        const char *address, *label, *glyph;
    } sections[SECTION_COUNT] = {
        [SECTION_PLAY] = {"/play", "Play", "@"},
        [SECTION_SCORES] = {"/scores", "Rankings", "*"},
        [SECTION_WATCH] = {"/watch", "Watch", "!"},
        [SECTION_GAMES] = {"/games", "Games", "%"},
        [SECTION_CONTESTS] = {"/contests", "Contests", ","},
        [SECTION_STATS] = {"/stats", "Statistics", "D"},
    };

    html(out, "<nav aria-label=\"Site\">");
    for (enum section section = SECTION_PLAY; section < SECTION_COUNT; section++)
        html(out, "<a href=\"%s\" aria-current=\"%s\"><b class=\"r%d\" aria-hidden=\"true\">%s</b>%s</a>",
             sections[section].address, section == current ? "true" : "false", glyph_role(sections[section].glyph[0]),
             sections[section].glyph, sections[section].label);
    html(out, "</nav>");
}

void layout_open(struct evbuffer *out, const struct club *club, enum section section, const char *title)
{
    const char *name = club->name[0] ? club->name : "Rogue";

    html(out,
         "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>%s - %s</title>"
         "<link rel=\"stylesheet\" href=\"/static/%jd/site.css\"><link rel=\"icon\" href=\"/static/%jd/icon.svg\">"
         "<link rel=\"alternate\" type=\"application/atom+xml\" title=\"News\" href=\"/news.atom\">"
         "</head>\n<body><a class=\"skip\" href=\"#main\">Skip to the content</a>"
         "<header><a class=\"brand\" href=\"/\">%s</a>",
         title ? title : "The Dungeons of Doom", name, assets_edition, assets_edition, name);
    write_navigation(out, section);
    html(out, "</header>\n<main id=\"main\">");
    if (title)
        html(out, "<h1>%s</h1>\n", title);
}

void layout_close(struct evbuffer *out, const struct club *club)
{
    html(out, "</main>\n<footer>");
    if (club->contact[0])
        html(out, "<p>Contact: %s</p>", club->contact);
    html(out, "<p>Rogue was designed by Michael Toy, Glenn Wichman and Ken Arnold.</p>"
              "<p>rogued " ROGUED_VERSION " &middot; <a href=\"/api/v1/\">JSON API</a> &middot; "
              "<a href=\"/xlogfile\">xlogfile</a></p></footer></body></html>\n");
}

void layout_open_panel(struct evbuffer *out, const char *heading, bool wide)
{
    html(out, "<section class=\"room%s\"><h2>%s</h2>\n", wide ? " wide" : "", heading);
}

void layout_close_panel(struct evbuffer *out)
{
    html(out, "</section>\n");
}

void layout_pager(struct evbuffer *out, const char *address, bool is_first, int64_t previous, int64_t next)
{
    const char *joint = strchr(address, '?') ? "&" : "?";

    if (is_first && next == 0)
        return;
    html(out, "<nav class=\"pager\" aria-label=\"Pages\">");
    if (!is_first)
        html(out, "<a href=\"%s\">First page</a>", address);
    if (previous != 0)
        html(out, "<a rel=\"prev\" href=\"%s%sfrom=%jd\">Previous</a>", address, joint, previous);
    else if (!is_first)
        html(out, "<a rel=\"prev\" href=\"%s\">Previous</a>", address);
    if (next != 0)
        html(out, "<a rel=\"next\" href=\"%s%sfrom=%jd\">Next</a>", address, joint, next);
    html(out, "</nav>\n");
}

void layout_error(struct evbuffer *out, const struct club *club, struct fault fault)
{
    layout_open(out, club, SECTION_NONE, http_status_str(fault.status));
    layout_open_panel(out, "A dead end", true);
    html(out, "<p>%s</p><p><a href=\"/\">Back to the entrance</a></p>", fault.text);
    layout_close_panel(out);
    layout_close(out, club);
}

void layout_facts(struct evbuffer *out, const struct fact *facts, int count)
{
    html(out, "<dl class=\"facts\">");
    for (const struct fact *fact = facts; fact < facts + count; fact++)
        if (!fact->omitted)
            html(out, "<div><dt>%s</dt><dd>%jd</dd></div>", fact->label, fact->value);
    html(out, "</dl>\n");
}
