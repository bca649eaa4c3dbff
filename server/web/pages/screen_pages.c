#include "server/web/pages/screen_pages.h"

#include "protocol/cells/format.h"
#include "protocol/key.h"
#include "server/web/assets.h"
#include <stdio.h>

/* For a field that a phone should not correct. */
#define VERBATIM "autocomplete=\"off\" autocapitalize=\"off\" spellcheck=\"false\""

struct button {
    int key;
    const char *label, *name; /* The second is for a screen reader. */
};

void screen_pages_open(const struct render_job *render, enum section section, const char *title, const char *script)
{
    struct evbuffer *out = render->response.body;

    layout_open(out, &render->club, section, title);
    html(out,
         "<script type=\"module\" src=\"/static/%jd/%s\"></script><div class=\"console\">"
         "<noscript><p>This screen needs JavaScript. You can also play, watch and replay in a terminal: "
         "<a href=\"/\">the front page</a> says how.</p></noscript>"
         "<div class=\"monitor\" id=\"monitor\"><pre class=\"screen\" id=\"screen\" tabindex=\"0\" role=\"group\" "
         "aria-label=\"The game's screen\"></pre></div><p class=\"unseen\" id=\"message\" aria-live=\"polite\"></p>"
         "<div class=\"controls\"><p id=\"status\" role=\"status\"></p>"
         "<button id=\"reconnect\" hidden>Connect again</button>"
         "<button id=\"zoom\" aria-pressed=\"false\">Zoom</button></div>\n",
         assets_edition, script);
}

void screen_pages_close(const struct render_job *render)
{
    struct evbuffer *out = render->response.body;

    html(out, "</div>");
    layout_close(out, &render->club);
}

static void write_buttons(struct evbuffer *out, const char *name, const struct button *buttons, int count)
{
    html(out, "<div role=\"group\" aria-label=\"%s\">", name);
    for (const struct button *button = buttons; button < buttons + count; button++)
        html(out, "<button data-key=\"%d\" aria-label=\"%s\">%s</button>", button->key,
             button->name ? button->name : button->label, button->label);
    html(out, "</div>\n");
}

static void write_touch_pad(struct evbuffer *out)
{
    static const struct button moves[] = {
        {KEY_NORTHWEST, "↖", "North-west"}, {KEY_NORTH, "↑", "North"},
        {KEY_NORTHEAST, "↗", "North-east"}, {KEY_WEST, "←", "West"},
        {KEY_BUTTON, "Menu", NULL},         {KEY_EAST, "→", "East"},
        {KEY_SOUTHWEST, "↙", "South-west"}, {KEY_SOUTH, "↓", "South"},
        {KEY_SOUTHEAST, "↘", "South-east"},
    };
    static const struct button commands[] = {
        {ESCAPE, "Esc", NULL}, {KEY_ENTER, "Enter", NULL}, {'i', "Pack", NULL},
        {'s', "Search", NULL}, {'>', "Stairs", NULL},      {' ', "Space", NULL},
    };

    html(out, "<div class=\"pad\">");
    write_buttons(out, "Directions", moves, COUNT_OF(moves));
    write_buttons(out, "Commands", commands, COUNT_OF(commands));
    html(out, "<input id=\"typing\" aria-label=\"Type any key\" placeholder=\"Tap here to type\" " VERBATIM "></div>");
}

/* A password can be typed on the screen, but a password manager needs fields. The script sends it on as keys. */
static void write_password_form(struct evbuffer *out)
{
    html(out, "<form id=\"password-form\" method=\"dialog\" hidden>"
              "<input id=\"username\" class=\"unseen\" tabindex=\"-1\" aria-label=\"Name\" autocomplete=\"username\">"
              "<input id=\"password\" type=\"password\" aria-label=\"Password\" placeholder=\"Or fill it in here\" "
              "pattern=\"[ -~]*\" title=\"Only ASCII characters\" autocomplete=\"current-password\">"
              "<button>Send</button></form>");
}

static void write_key_panel(struct evbuffer *out)
{
    html(out,
         "<details id=\"key-panel\"><summary>Your play key</summary><p>This browser remembers each player that it has "
         "been. For telnet or a MEGA65, make another key on the lobby's account page, so that this one stays safe.</p>"
         "<ul id=\"players\"></ul>"
         "<form id=\"key-form\"><input id=\"key\" aria-label=\"Play key\" pattern=\"[ -~]*\" maxlength=\"%d\" " VERBATIM
         "><button>Use this key</button><button id=\"new-player\" type=\"button\">New player</button></form>"
         "<p id=\"key-fault\" role=\"alert\"></p></details>",
         CELLS_PLAY_KEY_MAX);
}

void screen_pages_render_play(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;

    (void)database;
    screen_pages_open(render, SECTION_PLAY, "Play", "play.js");
    write_password_form(out);
    write_touch_pad(out);
    html(out, "<p class=\"hint\">Arrows or <kbd>hjklyubn</kbd> move, <kbd>Shift</kbd> runs, <kbd>&gt;</kbd> takes the "
              "stairs, and <kbd>?</kbd> lists every key. Close the page whenever you like: your game is kept.</p>");
    write_key_panel(out);
    screen_pages_close(render);
}
