#include "server/pages/highlights.h"

#include "scores/entrants.h"
#include "scores/reports/contest_text.h"
#include "scores/reports/news_text.h"
#include "server/games/games.h"
#include "server/games/watchers.h"
#include "server/pages/account/directions.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <time.h>

enum { MOST_SCORES = 4, MOST_PLAYING = 3, MOST_NEWS = 2 };

static void read_scores(struct database *database, struct table_rules rules, struct entries *entries)
{
    struct table table;

    rankings_top(database, rules, &table);
    for (int i = 0; i < table.count; i++)
        entries_addf(entries, ENTRY_PLAIN, "%d %6d %.30s", i + 1, table.lines[i].result.gold,
                     SCORE_NAME(&table.lines[i]));
}

/* An organiser's contest comes before the dungeon of the week. */
static void read_contest(struct database *database, struct entries *entries)
{
    struct contest contests[MOST_UNFINISHED_CONTESTS];
    int count = contests_list_unfinished(database, contests, COUNT_OF(contests));
    const struct contest *chosen = NULL;
    struct entrant leader;

    for (const struct contest *contest = contests; contest < contests + count; contest++)
        if (contests_state_at(contest, time(NULL)) == CONTEST_OPEN && (!chosen || (chosen->weekly && !contest->weekly)))
            chosen = contest;
    if (!chosen)
        return;
    entries_addf(entries, ENTRY_HEADING, "Contest %s", chosen->name);
    entries_addf(entries, ENTRY_PLAIN, "Until %s", CONTEST_TIME(chosen->ends));
    if (entrants_leader(database, chosen, &leader))
        entries_addf(entries, ENTRY_PLAIN, "%s leads, with %d", MARKED_NAME(leader.name, leader.bot), leader.gold);
}

static void read_highlights(struct job *job, struct database *database)
{
    struct highlights *highlights = CONTAINER_OF(job, struct highlights, job);
    struct stored_highlights *read = &highlights->being_read;
    struct news_item items[MOST_NEWS];
    int count = news_list(database, 0, items, MOST_NEWS);

    *read = (struct stored_highlights){0};
    read_scores(database, highlights->rules, &read->scores);
    read_contest(database, &read->contest);
    for (int i = 0; i < count; i++)
        entries_add(&read->news, ENTRY_PLAIN, NEWS_TEXT(&items[i]));
}

static void on_read(struct job *job)
{
    struct highlights *highlights = CONTAINER_OF(job, struct highlights, job);

    if (job->succeeded && !highlights->is_read_spoiled)
        highlights->shown = highlights->being_read;
    highlights->is_reading = highlights->is_read_spoiled = false;
}

void highlights_refresh(struct lobby *lobby)
{
    struct highlights *highlights = &lobby->highlights;
    struct table_rules rules = {MIN(MOST_SCORES, lobby->settings->table_length),
                                .best_per_player = lobby->settings->top_players};
    bool has_same_rules =
        rules.length == highlights->rules.length && rules.best_per_player == highlights->rules.best_per_player;

    if (!lobby->listeners || highlights->is_reading || (highlights->is_current && has_same_rules))
        return;
    highlights->is_current = highlights->is_reading = true;
    highlights->rules = rules;
    highlights->job = (struct job){.run = read_highlights, .done = on_read};
    db_reader_submit(lobby->storage->reader, &highlights->job);
}

void highlights_note_event(struct lobby *lobby, const struct server_event *event)
{
    struct highlights *highlights = &lobby->highlights;

    if (event->type == ON_SCORES_EDITED) {
        highlights->shown = (struct stored_highlights){0};
        highlights->is_read_spoiled = highlights->is_reading;
    }
    if (event->type == ON_SCORES_EDITED || event->type == ON_STORAGE_COMMITTED)
        highlights->is_current = false;
    /* The rest wait for the tick. */
    if (event->type == ON_SCORES_EDITED || event->type == ON_GAME_JUDGED || event->type == ON_PLAYER_RENAMED)
        highlights_refresh(lobby);
}

static void list_playing(const struct games *games, struct entries *entries)
{
    const struct live_game *game;
    int count = 0;

    TAILQ_FOREACH (game, &games->live, link) {
        if (!watchers_allowed(game))
            continue;
        count++;
        if (count > MOST_PLAYING)
            break;
        entries_addf(entries, ENTRY_PLAIN, "%s, on level %d",
                     MARKED_NAME(PLAYER_NAME(game->recorder.player), live_game_is_by_bot(game)),
                     game->view.status.depth);
    }
}

static void add_section(struct entries *entries, const char *heading, const struct entries *lines)
{
    if (heading && entries_next(lines, NULL))
        entries_add(entries, ENTRY_HEADING, heading);
    FOR_EACH_ENTRY (line, lines)
        entries_add(entries, line->key, line->text);
}

void highlights_list(struct session *session, struct entries *entries)
{
    const struct lobby *lobby = lobby_of(session);
    const struct stored_highlights *shown = &lobby->highlights.shown;
    char site[INSTRUCTION_SIZE];
    struct entries playing = {0};

    if (directions_to_site(session, site))
        entries_add(entries, ENTRY_PLAIN, site);
    list_playing(lobby->games, &playing);
    add_section(entries, "Top scores", &shown->scores);
    add_section(entries, "Playing now", &playing);
    add_section(entries, NULL, &shown->contest);
    add_section(entries, "Latest news", &shown->news);
}
