#include "scores/reports/news_text.h"

#include "protocol/text.h"
#include "scores/reports/contest_text.h"
#include <inttypes.h>

static void word_top_score(const struct news_item *item, char text[static NEWS_TEXT_SIZE])
{
    const struct result *result = &item->result;
    char killer[KILLER_TEXT_SIZE];

    text_append(text, NEWS_TEXT_SIZE, "%s took place %d in the top ten with %d gold, ", item->name, item->rank,
                result->gold);
    if (ending_is_death(result->ending))
        text_append(text, NEWS_TEXT_SIZE, "killed by %s on level %d.", killer_phrase(result->killer, killer),
                    result->depth);
    else
        text_append(text, NEWS_TEXT_SIZE, "quitting on level %d.", result->depth);
}

const char *news_text(const struct news_item *item, char text[static NEWS_TEXT_SIZE])
{
    const char *name = MARKED_NAME(item->name, item->bot), *contest = item->contest;
    int gold = item->result.gold;

    text[0] = '\0';
    if (item->kind == NEWS_WIN)
        text_append(text, NEWS_TEXT_SIZE, "%s won, escaping with the Amulet and %d gold!", name, gold);
    else if (item->kind == NEWS_TOP_SCORE)
        word_top_score(item, text);
    else if (item->kind == NEWS_DEPTH)
        text_append(text, NEWS_TEXT_SIZE, "%s reached level %d.", name, item->result.depth);
    else if (item->kind == NEWS_AMULET)
        text_append(text, NEWS_TEXT_SIZE, "%s took the Amulet of Yendor!", name);
    else if (item->kind == NEWS_CONTEST_OPENED)
        text_append(text, NEWS_TEXT_SIZE, "Contest %s opened, until %s.", contest, CONTEST_TIME(item->contest_ends));
    else if (item->kind == NEWS_CONTEST_LEAD)
        text_append(text, NEWS_TEXT_SIZE, "%s took the lead in %s with %d gold.", name, contest, gold);
    else if (name[0])
        text_append(text, NEWS_TEXT_SIZE, "%s won contest %s with %d gold!", name, contest, gold);
    else
        text_append(text, NEWS_TEXT_SIZE, "Contest %s %s.", contest, item->cancelled ? "was cancelled" : "closed");
    return text;
}

const char *news_path(const struct news_item *item, char path[static NEWS_PATH_SIZE])
{
    path[0] = '\0';
    if (item->contest[0])
        text_append(path, NEWS_PATH_SIZE, "/contests/%s", item->contest);
    else if (item->game)
        text_append(path, NEWS_PATH_SIZE, "/games/%" PRId64, item->game);
    else
        text_append(path, NEWS_PATH_SIZE, "/players/%s", item->name);
    return path;
}

const char *news_kind_name(enum news_kind kind)
{
    static const char *const names[NEWS_KIND_COUNT] = {
        "win", "top-score", "depth", "amulet", "contest-opened", "contest-lead", "contest-result"};

    return names[kind];
}
