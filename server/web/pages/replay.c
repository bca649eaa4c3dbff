#include "server/web/pages/replay.h"

#include "scores/recordings.h"
#include "server/games/replay_player.h"
#include "server/web/pages/game_text.h"
#include "server/web/pages/screen_pages.h"
#include <stdio.h>

/* A button does what its key does. Its name begins with its label, for those who work a page by voice. */
static void write_move(struct evbuffer *out, const char *key, const char *label, const char *meaning)
{
    html(out, "<button data-move=\"%s\" aria-label=\"%s %s\" title=\"%s %s\" disabled>%s</button>", key, label, meaning,
         label, meaning, label);
}

static void write_moves(struct evbuffer *out)
{
    html(out, "<div class=\"moves\">");
    write_move(out, "ArrowLeft", "−50", "keys: step back (Left)");
    write_move(out, ",", "−1", "key: step back (comma)");
    html(out, "<button id=\"pause\" class=\"main\" title=\"Space\">Pause</button>");
    write_move(out, ".", "+1", "key: step forward (full stop)");
    write_move(out, "ArrowRight", "+50", "keys: step forward (Right)");
    html(out, "</div>");
}

static void write_choices(struct evbuffer *out)
{
    html(out, "<div class=\"choices\"><label>Speed <select id=\"speed\">");
    for (int speed = REPLAY_NORMAL; speed <= REPLAY_FASTEST; speed *= 2)
        html(out, "<option value=\"%d\">%d&times;</option>", speed, speed);
    html(out, "</select></label><label>Level <select id=\"level\" disabled></select></label></div>");
}

void replay_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    char title[SCORE_LINE_SIZE];
    struct preview preview;
    struct score score;

    if (!catalog_find(database, render->query.number, &score) || !recordings_exist(database, score.game)) {
        render->fault = FAULT_NO_REPLAY;
        return;
    }
    snprintf(title, sizeof title, "Replay of game %jd, by %s", score.game, SCORE_NAME(&score));
    preview = game_text_preview(database, &score);
    layout_open_with_preview(out, &render->club, SECTION_GAMES, title, &preview);
    screen_pages_open_controls(out, "replay.js");
    html(out, "</div>\n");
    html(out, "<div class=\"onlooker\"><div class=\"timeline\"><div id=\"marks\" aria-hidden=\"true\"></div>"
              "<input id=\"seek\" type=\"range\" value=\"0\" max=\"0\" aria-label=\"Position\" disabled></div>");
    write_moves(out);
    write_choices(out);
    html(out,
         "<p class=\"links\"><span id=\"position\">Finding the levels…</span><a id=\"moment\">Link here</a>"
         "<a href=\"/games/%jd\">How it ended</a></p>"
         "<p class=\"hint\"><kbd>Space</kbd> pause &nbsp; <kbd>,</kbd> <kbd>.</kbd> 1 key &nbsp; <kbd>←</kbd> "
         "<kbd>→</kbd> 50 keys &nbsp; "
         "<kbd>&lt;</kbd> <kbd>&gt;</kbd> level &nbsp; <kbd>-</kbd> <kbd>+</kbd> speed</p></div>",
         score.game);
    screen_pages_close(render);
}
