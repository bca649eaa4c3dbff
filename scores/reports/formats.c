#include "scores/reports/formats.h"

#include "protocol/text.h"
#include "scores/reports/news_text.h"
#include <inttypes.h>
#include <string.h>

enum { MOST_FIELDS = 15 };

/* They end at one with no name. */
struct fields {
    struct field {
        const char *name;
        enum { FIELD_NULL, FIELD_NUMBER, FIELD_FLAG, FIELD_TEXT } type;
        int64_t number;
        const char *text;
    } each[MOST_FIELDS + 1];
};

static struct field number(const char *name, int64_t value, bool known)
{
    return (struct field){name, known ? FIELD_NUMBER : FIELD_NULL, value, NULL};
}

static struct field text(const char *name, const char *value)
{
    return (struct field){name, value ? FIELD_TEXT : FIELD_NULL, 0, value};
}

static struct field flag(const char *name, bool value)
{
    return (struct field){name, FIELD_FLAG, value, NULL};
}

static struct fields fields_of(const struct score *score)
{
    const struct result *result = &score->result;

    return (struct fields){{
        number("id", score->game, true),
        text("name", score->nameless ? "" : score->name),
        number("gold", result->gold, true),
        text("ending", ending_name(result->ending)),
        text("killer", ending_is_death(result->ending) ? killer_name(result->killer) : NULL),
        number("depth", result->depth, true),
        number("deepest", score->deepest, true),
        number("turns", score->turns, !score->imported),
        number("started", score->started, !score->imported),
        number("ended", score->ended, !score->imported),
        text("standing", catalog_standing_name(score->standing)),
        number("dungeon", score->dungeon, score->dungeon >= 0),
        number("rules", score->rules, !score->imported),
        flag("imported", score->imported),
        flag("bot", score->bot),
    }};
}

/* Nothing is said of the best game while it is secret, since the catalog does not find it. */
static struct fields fields_of_entrant(const struct entrant *entrant, const struct score *best)
{
    const struct result *result = &best->result;

    return (struct fields){{
        number("rank", entrant->rank, entrant->rank != 0),
        text("name", entrant->name),
        number("gold", entrant->gold, entrant->rank != 0),
        number("tries", entrant->tries, true),
        number("game", best->game, best->game != 0),
        text("ending", best->game ? ending_name(result->ending) : NULL),
        text("killer", best->game && ending_is_death(result->ending) ? killer_name(result->killer) : NULL),
        number("depth", result->depth, best->game != 0),
        number("turns", best->turns, best->game != 0),
        flag("bot", entrant->bot),
    }};
}

static json_t *to_json(struct fields fields)
{
    json_t *object = json_object();

    for (const struct field *field = fields.each; field->name; field++)
        json_object_set_new_nocheck(object, field->name,
                                    field->type == FIELD_TEXT     ? json_string(field->text)
                                    : field->type == FIELD_NUMBER ? json_integer(field->number)
                                    : field->type == FIELD_FLAG   ? json_boolean(field->number)
                                                                  : json_null());
    return object;
}

json_t *formats_json(const struct score *score)
{
    json_t *object = to_json(fields_of(score));

    if (score->contest)
        json_object_set_new(object, "contest", json_string(score->contest_name));
    return object;
}

/* A spreadsheet would run a cell that begins like a formula, even in quotes, unless an apostrophe goes first. */
static void append_quoted(char line[static CSV_LINE_SIZE], const char *value)
{
    char first = value[strspn(value, " ")];

    text_append(line, CSV_LINE_SIZE, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (const char *quote = strchr(value, '"'); quote; quote = strchr(value, '"')) {
        text_append(line, CSV_LINE_SIZE, "%.*s\"\"", (int)(quote - value), value);
        value = quote + 1;
    }
    text_append(line, CSV_LINE_SIZE, "%s\"", value);
}

static const char *join(struct fields fields, bool names, char line[static CSV_LINE_SIZE])
{
    line[0] = '\0';
    for (const struct field *field = fields.each; field->name; field++) {
        if (names)
            text_append(line, CSV_LINE_SIZE, "%s", field->name);
        else if (field->type == FIELD_TEXT)
            append_quoted(line, field->text);
        else if (field->type != FIELD_NULL)
            text_append(line, CSV_LINE_SIZE, "%" PRId64, field->number);
        text_append(line, CSV_LINE_SIZE, field[1].name ? "," : "\r\n");
    }
    return line;
}

const char *formats_csv_head(char line[static CSV_LINE_SIZE])
{
    return join(fields_of(&(struct score){0}), true, line);
}

const char *formats_csv(const struct score *score, char line[static CSV_LINE_SIZE])
{
    return join(fields_of(score), false, line);
}

json_t *formats_entrant_json(struct database *database, const struct entrant *entrant)
{
    struct score best = {0};

    catalog_find(database, entrant->game, &best);
    return to_json(fields_of_entrant(entrant, &best));
}

const char *formats_entrant_csv_head(char line[static CSV_LINE_SIZE])
{
    return join(fields_of_entrant(&(struct entrant){0}, &(struct score){0}), true, line);
}

const char *formats_entrant_csv(struct database *database, const struct entrant *entrant,
                                char line[static CSV_LINE_SIZE])
{
    struct score best = {0};

    catalog_find(database, entrant->game, &best);
    return join(fields_of_entrant(entrant, &best), false, line);
}

json_t *formats_news_json(const struct news_item *item)
{
    const struct result *result = &item->result;
    struct fields fields = {{
        number("id", item->id, true),
        number("time", item->time, true),
        text("kind", news_kind_name(item->kind)),
        text("text", NEWS_TEXT(item)),
        text("path", NEWS_PATH(item)),
        text("name", item->name[0] ? item->name : NULL),
        number("game", item->game, item->game != 0),
        text("contest", item->contest[0] ? item->contest : NULL),
        number("gold", result->gold, result->gold != 0),
        number("depth", result->depth, result->depth != 0),
        number("rank", item->rank, item->rank != 0),
        flag("bot", item->bot),
    }};

    return to_json(fields);
}
