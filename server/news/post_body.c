#include "server/news/post_body.h"

#include "protocol/text.h"
#include "scores/reports/formats.h"
#include "scores/reports/news_text.h"
#include "server/base/memory.h"
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

/* Discord has no switch for its markup, but shows any mark that follows a backslash as it is. */
static void escape_for_discord(const char *text, char escaped[static 2 * NEWS_TEXT_SIZE])
{
    for (; *text; text++) {
        if (strchr("\\*_~`|<>[]#@", *text))
            *escaped++ = '\\';
        *escaped++ = *text;
    }
    *escaped = '\0';
}

void post_body_write(const struct news_item *item, char body[static OUTBOX_BODY_SIZE])
{
    const char *text = NEWS_TEXT(item);
    char for_discord[2 * NEWS_TEXT_SIZE];
    char *for_slack = require(evhttp_htmlescape(text)); /* Its mentions and links are all written inside < and >. */
    json_t *post;
    char *packed;

    escape_for_discord(text, for_discord);
    post = require(json_pack("{s:s, s:{s:[]}, s:s, s:b, s:o}", "content", for_discord, "allowed_mentions", "parse",
                             "text", for_slack, "mrkdwn", false, "news", formats_news_json(item)));
    packed = require(json_dumps(post, JSON_COMPACT));
    text_copy(body, OUTBOX_BODY_SIZE, packed);
    free(packed);
    json_decref(post);
    free(for_slack);
}

int64_t post_body_game(const char *body)
{
    json_t *post = json_loads(body, 0, NULL);
    int64_t game = json_integer_value(json_object_get(json_object_get(post, "news"), "game"));

    json_decref(post);
    return game;
}
