#include "server/web/pages/screen_pages.h"

#include "server/web/assets.h"

void screen_pages_open_controls(struct evbuffer *out, const char *script)
{
    html(out,
         "<script type=\"module\" src=\"/static/%jd/%s\"></script><div class=\"console\">"
         "<noscript><p>This screen needs JavaScript. You can also play, watch and replay in a terminal: "
         "<a href=\"/\">the front page</a> says how.</p></noscript>"
         "<div class=\"monitor\" id=\"monitor\"><pre class=\"screen\" id=\"screen\" tabindex=\"0\" role=\"group\" "
         "aria-label=\"The game's screen\"></pre></div>"
         "<div class=\"unseen\" id=\"message\" role=\"log\" aria-live=\"polite\"></div>"
         "<div class=\"controls\"><p id=\"status\" role=\"status\"></p>"
         "<button id=\"reconnect\" hidden>Connect again</button>"
         "<button id=\"tiles\" aria-pressed=\"false\">Tiles</button>"
         "<button id=\"zoom\" aria-pressed=\"false\">Zoom</button>",
         assets_edition, script);
}

void screen_pages_open(const struct render_job *render, enum section section, const char *title, const char *script)
{
    struct evbuffer *out = render->response.body;

    layout_open(out, &render->club, section, title);
    screen_pages_open_controls(out, script);
    html(out, "</div>\n");
}

void screen_pages_close(const struct render_job *render)
{
    struct evbuffer *out = render->response.body;

    html(out, "</div>");
    layout_close(out, &render->club);
}
