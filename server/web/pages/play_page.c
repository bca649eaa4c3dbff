#include "server/web/pages/play_page.h"

#include "protocol/cells/format.h"
#include "server/web/assets.h"
#include "server/web/pages/screen_pages.h"

/* For a field that a phone should not correct. */
#define VERBATIM "autocomplete=\"off\" autocapitalize=\"off\" autocorrect=\"off\" spellcheck=\"false\""

static void write_key_panel(struct evbuffer *out)
{
    html(out,
         "<details id=\"key-panel\"><summary class=\"button\" title=\"Your play key\">Key</summary><div>"
         "<p id=\"key-fault\" role=\"alert\"></p><p>This browser remembers each player that it has been. For telnet or "
         "a MEGA65, make another key on the lobby's account page, so that this one stays safe.</p>"
         "<ul id=\"players\"></ul>"
         "<form id=\"key-form\"><input id=\"key\" aria-label=\"Play key\" pattern=\"[ -~]*\" maxlength=\"%d\" " VERBATIM
         "><button>Use this key</button><button id=\"new-player\" type=\"button\">New player</button></form>"
         "</div></details>",
         CELLS_PLAY_KEY_MAX);
}

/* The name is there for a password manager. */
static void write_pad(struct evbuffer *out)
{
    html(out, "<div class=\"pad\" id=\"pad\"><form id=\"answer\" method=\"dialog\" hidden>"
              "<label id=\"question\" class=\"unseen\" for=\"typing\">Answer</label><input id=\"typing\" " VERBATIM ">"
              "<input id=\"username\" class=\"unseen\" tabindex=\"-1\" aria-label=\"Name\" autocomplete=\"username\">"
              "<input id=\"password\" type=\"password\" aria-labelledby=\"question\" autocomplete=\"current-password\">"
              "<button id=\"send\" class=\"main\">OK</button><button id=\"cancel\" type=\"button\">Cancel</button>"
              "</form><div id=\"buttons\" role=\"group\" aria-label=\"What you can do now\"></div></div>\n");
}

static void write_line_mode(struct evbuffer *out)
{
    html(out, "<div id=\"lines\" hidden><div id=\"transcript\" role=\"log\" aria-label=\"The game\" tabindex=\"0\">"
              "</div><form id=\"line-form\" method=\"dialog\"><input id=\"command\" aria-label=\"Command\" " VERBATIM
              "><button class=\"main\">Send</button></form></div>\n");
}

void play_page_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;

    (void)database;
    layout_open(out, &render->club, SECTION_PLAY, "Play");
    html(out, "<link rel=\"stylesheet\" href=\"/static/%jd/play.css\">", assets_edition);
    screen_pages_open_controls(out, "play.js");
    html(out, "<button id=\"line-mode\" aria-pressed=\"false\" aria-label=\"Lines: play in sentences, as for a screen "
              "reader\" title=\"Line mode: play in sentences\">Lines</button>");
    write_key_panel(out);
    html(out, "</div>\n");
    write_pad(out);
    write_line_mode(out);
    html(out, "<p class=\"hint\">Click a place to walk there. Arrows or <kbd>hjklyubn</kbd> move, <kbd>Shift</kbd> "
              "runs, and <kbd>?</kbd> lists every key. <kbd>Alt</kbd> stands for <kbd>Ctrl</kbd>. "
              "Close the page whenever you like: your game is kept.</p>");
    screen_pages_close(render);
}
