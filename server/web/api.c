#include "server/web/api.h"

#include "scores/recordings.h"
#include "scores/reports/formats.h"
#include "scores/reports/profiles.h"
#include "scores/reports/statistics.h"
#include "server/base/memory.h"
#include "server/web/router.h"
#include <event2/buffer.h>

static int add_text(const char *text, size_t size, void *out)
{
    return evbuffer_add(out, text, size);
}

/* Takes over the document. */
static void emit_as(struct evbuffer *out, json_t *document, size_t style)
{
    json_dump_callback(require(document), add_text, out, style);
    evbuffer_add(out, "\n", 1);
    json_decref(document);
}

static void emit(struct evbuffer *out, json_t *document)
{
    emit_as(out, document, JSON_COMPACT);
}

static json_t *number_or_null(int64_t number)
{
    return number != 0 ? json_integer(number) : json_null();
}

void api_error(struct evbuffer *out, struct fault fault)
{
    emit(out, json_pack("{s:s, s:i}", "error", fault.text, "status", fault.status));
}

static json_t *endpoint_of(const struct resource *resource)
{
    json_t *parameters = json_array();
    char path[TARGET_SIZE] = "";

    for (const char *part = resource->pattern; *part; part++)
        if (*part == '#' || *part == '*')
            text_append(path, sizeof path, "%s", *part == '#' ? "{id}" : "{name}");
        else
            text_append(path, sizeof path, "%c", *part);
    for (const char *const *name = resource->parameters; name && *name; name++)
        json_array_append_new(parameters, json_string(*name));
    return json_pack("{s:s, s:o, s:s}", "path", path, "parameters", parameters, "about", resource->about);
}

/* It is indented, since it is people who read it. */
void api_index(struct render_job *render, struct database *database)
{
    json_t *endpoints = json_array();

    (void)database;
    for (const struct resource *resource = resources; resource->pattern; resource++)
        if (resource->about)
            json_array_append_new(endpoints, endpoint_of(resource));
    emit_as(render->response.body, json_pack("{s:s, s:o}", "version", ROGUED_VERSION, "endpoints", endpoints),
            JSON_INDENT(2));
}

static json_t *games_of(const struct listing *listing)
{
    json_t *games = json_array();

    for (const struct score *score = listing->lines; score < listing->lines + listing->count; score++) {
        json_t *game = formats_json(score);

        if (score->rank != 0)
            json_object_set_new(game, "rank", json_integer(score->rank));
        json_array_append_new(games, game);
    }
    return games;
}

void api_scores(struct render_job *render, struct database *database)
{
    const struct query *query = &render->query;
    struct listing listing = {query->from, .length = query->limit};
    struct board board = {query->board, query->when ? query->when : render->now};
    struct board_span span = boards_span(board);
    json_t *answer;

    if (!boards_list(database, board, query->name, &listing)) {
        render->fault = FAULT_NO_GAME;
        return;
    }
    answer = json_pack("{s:s, s:o, s:o, s:o}", "board", board_rules[board.kind].name, "total",
                       json_integer(boards_size(database, board)), "next", number_or_null(listing.next), "scores",
                       games_of(&listing));
    if (span.end != 0)
        json_object_update_new(
            answer, json_pack("{s:o, s:o}", "starts", json_integer(span.start), "ends", json_integer(span.end)));
    emit(render->response.body, answer);
}

static void list_games(struct render_job *render, struct database *database, enum catalog_filter filter, int64_t player)
{
    struct listing listing = {render->query.from, .length = render->query.limit};

    catalog_list(database, filter, player, &listing);
    emit(render->response.body,
         json_pack("{s:o, s:o}", "next", number_or_null(listing.next), "games", games_of(&listing)));
}

void api_games(struct render_job *render, struct database *database)
{
    list_games(render, database, CATALOG_ALL, 0);
}

static json_t *sample_of(const struct outcome *outcome, int index)
{
    const struct sample *sample = &outcome->history.samples[index];

    return json_pack("{s:o, s:i, s:i, s:i}", "turn", json_integer(catalog_sample_turn(outcome, index)), "depth",
                     sample->depth, "hit_points", sample->hit_points, "max_hit_points", sample->max_hit_points);
}

static json_t *extremes_of(const struct outcome *outcome)
{
    const struct extremes *extremes = outcome->recap.extremes;
    json_t *list;

    if (!outcome->recap.is_known)
        return json_null();
    list = json_array();
    for (int i = 0; i < outcome->history.count; i++)
        json_array_append_new(list, json_pack("{s:o, s:i, s:i}", "turn", json_integer(catalog_sample_turn(outcome, i)),
                                              "deepest", extremes[i].deepest, "lowest_hit_points",
                                              extremes[i].lowest_hit_points));
    return list;
}

static json_t *messages_of(const struct recap *recap)
{
    json_t *messages = recap->is_known ? json_array() : json_null();

    for (int i = 0; i < recap->message_count; i++)
        json_array_append_new(messages, json_string(recap->messages[i]));
    return messages;
}

static json_t *details_of(const struct outcome *outcome)
{
    json_t *screen = json_array(), *pack = json_array(), *history = json_array();
    char row[SCREEN_COLUMNS + 1];

    for (int y = 0; y < SCREEN_ROWS; y++) {
        screen_row_text(&outcome->last_screen, y, row);
        json_array_append_new(screen, json_string(row));
    }
    FOR_EACH_ENTRY (entry, &outcome->pack)
        json_array_append_new(pack, json_string(entry->text));
    for (int i = 0; i < outcome->history.count; i++)
        json_array_append_new(history, sample_of(outcome, i));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "last_screen", screen, "last_messages", messages_of(&outcome->recap),
                     "pack", pack, "history", history, "extremes", extremes_of(outcome));
}

void api_game(struct render_job *render, struct database *database)
{
    struct outcome outcome;
    struct score score;
    json_t *game;

    if (!catalog_find(database, render->query.number, &score)) {
        render->fault = FAULT_NO_GAME;
        return;
    }
    game = formats_json(&score);
    json_object_set_new(game, "rank",
                        number_or_null(boards_rank(database, boards_main(score.standing == STANDING_BOT), &score)));
    json_object_set_new(game, "recorded", json_boolean(recordings_exist(database, score.game)));
    if (render_job_outcome(render, database, &outcome))
        json_object_update_new(game, details_of(&outcome));
    emit(render->response.body, game);
}

static json_t *player_of(const struct profile *profile)
{
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:b}", "name", profile->name, "joined",
                     json_integer(profile->joined), "games", json_integer(profile->games), "wins",
                     json_integer(profile->wins), "gold", json_integer(profile->gold), "turns",
                     json_integer(profile->turns), "bot", profile->bot);
}

void api_players(struct render_job *render, struct database *database)
{
    const struct query *query = &render->query;
    struct profile profiles[LISTING_MOST_LINES + 1];
    int count = profiles_list(database, query->name, query->start, profiles, query->limit + 1);
    json_t *players = json_array();

    for (int i = 0; i < MIN(count, query->limit); i++)
        json_array_append_new(players, player_of(&profiles[i]));
    emit(render->response.body,
         json_pack("{s:s?, s:o}", "next", count > query->limit ? profiles[count - 1].name : NULL, "players", players));
}

void api_player(struct render_job *render, struct database *database)
{
    struct listing best = {.length = PLAYER_BEST_GAMES};
    struct profile profile;
    json_t *player;

    if (!profiles_find(database, render->query.name, &profile)) {
        render->fault = FAULT_NO_PLAYER;
        return;
    }
    boards_list_player(database, boards_main(profile.bot), profile.player, &best);
    player = player_of(&profile);
    json_object_set_new(player, "best", games_of(&best));
    emit(render->response.body, player);
}

void api_player_games(struct render_job *render, struct database *database)
{
    struct profile profile;

    if (profiles_find(database, render->query.name, &profile))
        list_games(render, database, CATALOG_OF_PLAYER, profile.player);
    else
        render->fault = FAULT_NO_PLAYER;
}

void api_live(struct render_job *render, struct database *database)
{
    const struct live_list *live = &render->live;
    json_t *games = json_array();

    (void)database;
    for (const struct live_entry *game = live->games; game < live->games + live->count; game++)
        json_array_append_new(
            games, json_pack("{s:o, s:s, s:i, s:i, s:i, s:i, s:o, s:i, s:b, s:b, s:i, s:s, s:s?, s:b}", "id",
                             json_integer(game->number), "name", game->name, "depth", game->status.depth, "gold",
                             game->status.gold, "hit_points", game->status.hit_points, "max_hit_points",
                             game->status.max_hit_points, "turns", json_integer(game->turns), "watchers",
                             game->watchers, "numbered", game->mode == MODE_NUMBERED, "idle", game->idle,
                             "idle_seconds", game->idle_seconds, "mode", mode_name(game->mode), "contest",
                             game->contest[0] ? game->contest : NULL, "bot", game->bot));
    emit(render->response.body,
         json_pack("{s:i, s:o, s:o}", "total", live->total, "next", number_or_null(live->next), "games", games));
}

static json_t *levels_of(const struct death_count *count)
{
    json_t *levels = json_array();

    for (int i = 0; i < STATISTICS_LEVELS; i++)
        json_array_append_new(levels, json_integer(count->by_level[i]));
    return levels;
}

void api_stats(struct render_job *render, struct database *database)
{
    struct statistics statistics;
    json_t *killers = json_array();

    statistics_read(database, &statistics);
    for (const struct death_count *count = statistics.killers; count < statistics.killers + statistics.killer_count;
         count++)
        json_array_append_new(killers, json_pack("{s:s, s:o, s:o}", "killer", killer_name(count->killer), "deaths",
                                                 json_integer(count->deaths), "by_level", levels_of(count)));
    emit(render->response.body,
         json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "games", json_integer(statistics.games), "wins",
                   json_integer(statistics.wins), "quits", json_integer(statistics.quits), "deaths",
                   json_integer(statistics.all.deaths), "by_level", levels_of(&statistics.all), "killers", killers));
}

static json_t *contest_of(struct database *database, const struct contest *contest, int64_t now)
{
    struct entrant winner;
    bool is_won = entrants_winner(database, contest, &winner);

    return json_pack("{s:s, s:s, s:o, s:o, s:s, s:o, s:b, s:b, s:o, s:s?, s:b}", "name", contest->name, "state",
                     contests_state_name(contest, now), "starts", json_integer(contest->starts), "ends",
                     json_integer(contest->ends), "dungeon", contest->same_dungeon ? "same" : "own", "tries",
                     number_or_null(contest->tries), "invited", contest->invited, "weekly", contest->weekly, "entrants",
                     json_integer(contest->entrants), "winner", is_won ? winner.name : NULL, "winner_is_bot",
                     is_won && winner.bot);
}

void api_contests(struct render_job *render, struct database *database)
{
    const struct query *query = &render->query;
    struct contest contests[MOST_UNFINISHED_CONTESTS + LISTING_MOST_LINES + 1];
    int unfinished = query->from ? 0 : contests_list_unfinished(database, contests, MOST_UNFINISHED_CONTESTS);
    int closed = contests_list_closed(database, query->from, contests + unfinished, query->limit + 1);
    int count = unfinished + MIN(closed, query->limit);
    json_t *list = json_array();

    for (int i = 0; i < count; i++)
        json_array_append_new(list, contest_of(database, &contests[i], render->now));
    emit(render->response.body,
         json_pack("{s:o, s:o}", "next", number_or_null(closed > query->limit ? contests[count].id : 0), "contests",
                   list));
}

void api_contest(struct render_job *render, struct database *database)
{
    struct entrant lines[LISTING_MOST_LINES];
    int64_t first = MAX(render->query.from, 1);
    struct contest contest;
    json_t *answer, *table;
    int count;

    if (!contests_find_by_name(database, render->query.name, &contest)) {
        render->fault = FAULT_NO_CONTEST;
        return;
    }
    count = entrants_list(database, &contest, first, lines, render->query.limit);
    table = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(table, formats_entrant_json(database, &lines[i]));
    answer = contest_of(database, &contest, render->now);
    json_object_set_new(answer, "next",
                        number_or_null(count > 0 && first + count <= contest.entrants ? first + count : 0));
    json_object_set_new(answer, "table", table);
    emit(render->response.body, answer);
}

void api_news(struct render_job *render, struct database *database)
{
    const struct query *query = &render->query;
    struct news_item items[LISTING_MOST_LINES + 1];
    int count = news_list(database, query->from, items, query->limit + 1);
    json_t *news = json_array();

    for (int i = 0; i < MIN(count, query->limit); i++)
        json_array_append_new(news, formats_news_json(&items[i]));
    emit(render->response.body,
         json_pack("{s:o, s:o}", "next", number_or_null(count > query->limit ? items[count - 1].id : 0), "news", news));
}
