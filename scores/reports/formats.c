#include "scores/reports/formats.h"

#include "protocol/text.h"
#include <inttypes.h>
#include <string.h>

enum { FIELD_COUNT = 14 };

struct fields {
    struct field {
        const char *name;
        enum { FIELD_NULL, FIELD_NUMBER, FIELD_FLAG, FIELD_TEXT } type;
        int64_t number;
        const char *text;
    } each[FIELD_COUNT];
};

static struct field number(const char *name, int64_t value, bool known)
{
    return (struct field){name, known ? FIELD_NUMBER : FIELD_NULL, value, NULL};
}

static struct field text(const char *name, const char *value)
{
    return (struct field){name, value ? FIELD_TEXT : FIELD_NULL, 0, value};
}

static struct fields fields_of(const struct score *score)
{
    const struct result *result = &score->result;

    return (struct fields){{
        number("id", score->game, true),
        text("name", score->name),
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
        {"imported", FIELD_FLAG, score->imported, NULL},
    }};
}

json_t *formats_json(const struct score *score)
{
    struct fields fields = fields_of(score);
    json_t *object = json_object();

    for (const struct field *field = fields.each; field < fields.each + FIELD_COUNT; field++)
        json_object_set_new_nocheck(object, field->name,
                                    field->type == FIELD_TEXT     ? json_string(field->text)
                                    : field->type == FIELD_NUMBER ? json_integer(field->number)
                                    : field->type == FIELD_FLAG   ? json_boolean(field->number)
                                                                  : json_null());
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
    for (int i = 0; i < FIELD_COUNT; i++) {
        const struct field *field = &fields.each[i];

        if (names)
            text_append(line, CSV_LINE_SIZE, "%s", field->name);
        else if (field->type == FIELD_TEXT)
            append_quoted(line, field->text);
        else if (field->type != FIELD_NULL)
            text_append(line, CSV_LINE_SIZE, "%" PRId64, field->number);
        text_append(line, CSV_LINE_SIZE, i < FIELD_COUNT - 1 ? "," : "\r\n");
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
