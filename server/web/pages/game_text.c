#include "server/web/pages/game_text.h"

#include "protocol/text.h"
#include "protocol/view/epitaph.h"
#include "scores/recordings.h"
#include "server/base/clock.h"
#include "server/games/unranked.h"
#include <event2/buffer.h>
#include <stdio.h>

const char *game_text_standing(struct database *database, const struct score *score, char text[static SCORE_LINE_SIZE])
{
    struct placing placing = rankings_place(database, score->game);

    if (standing_has_rank(score->standing))
        snprintf(text, SCORE_LINE_SIZE, "Ranked %jd of %jd%s.", placing.rank, placing.out_of,
                 score->standing == STANDING_BOT ? " among bots" : "");
    else
        text_copy(text, SCORE_LINE_SIZE, unranked_reason(score->standing));
    return text;
}

/* "Ada: Killed by a bat on level 2, with 87 gold." */
static void word_fate(const struct score *score, char text[static PREVIEW_SIZE])
{
    char sentence[EPITAPH_SENTENCE_SIZE];

    snprintf(text, PREVIEW_SIZE, "%s: %s", SCORE_NAME(score), epitaph_sentence(&score->result, sentence));
}

struct preview game_text_preview(struct database *database, const struct score *score)
{
    struct preview preview;
    char standing[SCORE_LINE_SIZE];

    word_fate(score, preview.title);
    snprintf(preview.description, PREVIEW_SIZE, "%s %s", preview.title, game_text_standing(database, score, standing));
    return preview;
}

static void write_summary(struct evbuffer *out, struct database *database, const struct score *score,
                          const struct club *club)
{
    char fate[PREVIEW_SIZE], standing[SCORE_LINE_SIZE];

    word_fate(score, fate);
    evbuffer_add_printf(out, "%s, game %jd\n\n%s\n%s\n", layout_site_name(club), score->game, fate,
                        game_text_standing(database, score, standing));
    if (score->contest)
        evbuffer_add_printf(out, "Played in the contest %s.\n", score->contest_name);
    if (score->dungeon >= 0)
        evbuffer_add_printf(out, "Dungeon %jd.\n", score->dungeon);
    if (!score->imported)
        evbuffer_add_printf(out, "Ended on %s, after %jd turn%s. Deepest level: %d.\n", CLOCK_DATE(score->ended),
                            score->turns, text_plural(score->turns), score->deepest);
}

static void write_outcome(struct evbuffer *out, const struct outcome *outcome)
{
    char row[SCREEN_COLUMNS + 1];

    evbuffer_add_printf(out, "\nThe last screen:\n\n");
    for (int y = 0; y < SCREEN_ROWS; y++) {
        screen_row_text(&outcome->last_screen, y, row);
        evbuffer_add_printf(out, "%s\n", row);
    }
    evbuffer_add_printf(out, "\nThe last messages:\n\n");
    for (int i = 0; i < outcome->recap.message_count; i++)
        evbuffer_add_printf(out, "%s\n", outcome->recap.messages[i]);
    if (outcome->recap.message_count == 0)
        evbuffer_add_printf(out, "%s\n", outcome->recap.is_known ? "There were none." : NO_RECAP);
    evbuffer_add_printf(out, "\nThe pack:\n\n");
    FOR_EACH_ENTRY (item, &outcome->pack)
        evbuffer_add_printf(out, "%s\n", item->text);
    if (!entries_next(&outcome->pack, NULL))
        evbuffer_add_printf(out, "It was empty.\n");
}

static const char *why_no_outcome(struct database *database, const struct score *score)
{
    if (score->imported)
        return "From an old score file, so there is no more to tell.";
    if (!recordings_exist(database, score->game))
        return "Its recording has been deleted, so there is no more to tell.";
    return "Its last screen, messages and pack are shown only once a replay has borne it out.";
}

void game_text_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    struct outcome outcome;
    struct score score;

    if (!catalog_find(database, render->query.number, &score)) {
        render->fault = FAULT_NO_GAME;
        return;
    }
    render->response.type = TYPE_PLAIN;
    write_summary(out, database, &score, &render->club);
    if (render_job_outcome(render, database, &outcome))
        write_outcome(out, &outcome);
    else
        evbuffer_add_printf(out, "\n%s\n", why_no_outcome(database, &score));
}
