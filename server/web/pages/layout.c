#include "server/web/pages/layout.h"

#include "protocol/text.h"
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
        [SECTION_GUIDE] = {"/guide", "Guide", "?"},
    };

    html(out, "<nav aria-label=\"Site\">");
    for (enum section section = SECTION_PLAY; section < SECTION_COUNT; section++)
        html(out, "<a href=\"%s\" aria-current=\"%s\"><b class=\"r%d\" aria-hidden=\"true\">%s</b>%s</a>",
             sections[section].address, section == current ? "true" : "false", glyph_role(sections[section].glyph[0]),
             sections[section].glyph, sections[section].label);
    html(out, "</nav>");
}

const char *layout_site_name(const struct club *club)
{
    return club->name[0] ? club->name : "Rogue";
}

void layout_open_with_preview(struct evbuffer *out, const struct club *club, enum section section, const char *heading,
                              const struct preview *preview)
{
    const char *name = layout_site_name(club);

    html(out,
         "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>%s - %s</title>",
         preview->title, name);
    html(out,
         "<meta name=\"description\" content=\"%s\"><meta property=\"og:description\" content=\"%s\">"
         "<meta property=\"og:title\" content=\"%s\"><meta property=\"og:site_name\" content=\"%s\">"
         "<meta property=\"og:type\" content=\"website\"><meta name=\"twitter:card\" content=\"summary\">",
         preview->description, preview->description, preview->title, name);
    html(out,
         "<link rel=\"stylesheet\" href=\"/static/%jd/site.css\"><link rel=\"icon\" href=\"/static/%jd/icon.svg\">"
         "<link rel=\"alternate\" type=\"application/atom+xml\" title=\"News\" href=\"/news.atom\">"
         "</head>\n<body><a class=\"skip\" href=\"#main\">Skip to the content</a>"
         "<header><a class=\"brand\" href=\"/\">%s</a>",
         assets_edition, assets_edition, name);
    write_navigation(out, section);
    html(out, "</header>\n<main id=\"main\">");
    if (heading)
        html(out, "<h1>%s</h1>\n", heading);
}

void layout_open(struct evbuffer *out, const struct club *club, enum section section, const char *heading)
{
    struct preview preview = {.description = "Rogue, the original dungeon game: play it, watch it and see the scores."};

    text_copy(preview.title, sizeof preview.title, heading ? heading : "The Dungeons of Doom");
    layout_open_with_preview(out, club, section, heading, &preview);
}

void layout_close(struct evbuffer *out, const struct club *club)
{
    html(out, "</main>\n<footer>");
    if (club->contact[0])
        html(out, "<p>Contact: %s</p>", club->contact);
    html(out, "<p>Rogue was designed by Michael Toy, Glenn Wichman and Ken Arnold.</p>"
              "<p>rogued " ROGUED_VERSION " &middot; <a href=\"/connect\">Ways in</a> &middot; "
              "<a href=\"/api/v1/\">JSON API</a> &middot; "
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
