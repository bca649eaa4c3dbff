#include "server/lines/plan.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/lines/nearest.h"
#include "server/lines/object_list.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool plan_is_done(const struct plan *plan)
{
    return !plan->keys[0] && !plan->words[0] && !plan->is_answer && plan->auto_move.kind == AUTO_NONE;
}

void plan_answer(struct plan *plan, const char *line)
{
    struct plan answer = {.is_answer = true};

    text_copy(answer.words, sizeof answer.words, line);
    if (line[strspn(line, " ")] && plan->held[0])
        text_append(answer.words, sizeof answer.words, " %s", plan->held);
    *plan = answer;
    explicit_bzero(&answer, sizeof answer);
}

static bool is_cancel(const char *word)
{
    return !word[0] || strcasecmp(word, "cancel") == 0;
}

/* Past the rest of a name of several words, such as "ice monster". */
static const char *skip_name(const char *words, const char *name)
{
    char word[LINE_SIZE];

    for (words_next(words, word); strlen(word) > 2 && words_describe(word, name); words_next(words, word))
        words = words_next(words, word);
    return words;
}

/* Takes out the words that give a direction, or a monster to aim at. A lone letter is an item where one is possible. */
static const struct direction *take_direction(struct plan *plan, const struct known_map *map, struct transcript *out)
{
    char word[LINE_SIZE], others[LINE_SIZE] = "";
    const struct direction *way = NULL;
    const char *rest = plan->words;

    while (!way && *rest != '\0') {
        struct point target;
        bool is_item;

        rest = words_next(rest, word);
        is_item = strlen(word) == 1 && (others[0] ? rest[0] != '\0' : !plan->is_answer);
        if (!is_item && words_direction(word)) {
            way = words_direction(word);
        } else if (strlen(word) > 2 && !words_is_filler(word) && nearest_monster(map, word, &target)) {
            const char *name = glyph_name(known_map_at(map, target).shown);

            rest = skip_name(rest, name);
            way = object_direction(map->hero, target);
            if (!way)
                transcript_add(out, "The %s is not in a straight line from you.\n", name);
        } else {
            text_append(others, sizeof others, "%s ", word);
        }
    }
    text_append(others, sizeof others, "%s", rest);
    text_copy(plan->words, sizeof plan->words, others);
    return way;
}

static int answer_direction(struct plan *plan, const struct known_map *map, struct transcript *out)
{
    const struct direction *way;
    char first[LINE_SIZE];

    words_next(plan->words, first);
    if (is_cancel(first))
        return ESCAPE;
    way = take_direction(plan, map, out);
    if (way)
        return way->key;
    if (plan->is_answer) {
        transcript_add(out, "That needs a direction, such as north or sw.\n");
        return ESCAPE;
    }
    text_copy(plan->held, sizeof plan->held, plan->words);
    return NO_KEY;
}

static bool offers(const struct view *view, int key)
{
    FOR_EACH_ENTRY (entry, &view->entries)
        if (entry->key == key)
            return true;
    return false;
}

/* Counts the choices that the words describe. In a menu, a label that starts with them wins outright. */
static int count_fits(const struct view *view, const char *words, int *key)
{
    int fits = 0;

    FOR_EACH_ENTRY (entry, &view->entries) {
        if (!entry_is_choice(entry) || !words_describe(words, entry->text))
            continue;
        *key = entry->key;
        if (view->layout == LAYOUT_MENU && strncasecmp(entry->text, words, strlen(words)) == 0)
            return 1;
        fits++;
    }
    return fits;
}

/* Takes as many words as describe a choice, and returns how many choices they fit. */
static int take_description(char *words, const struct view *view, int *key)
{
    char taken[LINE_SIZE] = "", word[LINE_SIZE];
    int fits = 0, found, narrower;

    for (words_next(words, word); word[0]; words_next(words, word)) {
        if (!words_is_filler(word)) {
            text_append(taken, sizeof taken, "%s%s", taken[0] ? " " : "", word);
            narrower = count_fits(view, taken, &found);
            if (narrower == 0)
                break;
            fits = narrower;
            *key = found;
        }
        words_take(words, word);
    }
    return fits;
}

/* Whether the words that follow a choice can be meant for the next question: as text, as a letter or as a hand. */
static bool may_follow_choice(const struct plan *plan, const struct view *view, const char *words)
{
    char next[LINE_SIZE];

    words_next(words_skip_fillers(words), next);
    return view->layout == LAYOUT_MENU || plan->ends_with_text || strlen(next) <= 1 ||
           words_include("left right", next);
}

/* Words must all fit, and fit one choice only: a guess could waste a potion. */
static int answer_choice(struct plan *plan, const struct view *view, struct transcript *out)
{
    char word[LINE_SIZE];
    const char *rest = words_next(plan->words, word);
    int key = tolower((unsigned char)word[0]), fits;
    bool is_article =
        key == 'a' && *words_skip_fillers(rest) != '\0' && !(offers(view, key) && may_follow_choice(plan, view, rest));

    if (!word[0] && offers(view, '\n'))
        return '\n';
    if (is_cancel(word))
        return word[0] || view->layout != LAYOUT_MENU ? ESCAPE : NO_KEY;
    if (strlen(word) == 1 && !is_article) {
        words_take(plan->words, word);
        return key;
    }
    fits = take_description(plan->words, view, &key);
    if (fits == 1 && may_follow_choice(plan, view, plan->words))
        return key;
    transcript_add(out, fits > 1 ? "More than one fits that. Give its letter.\n" : "None of the choices fits that.\n");
    return NO_KEY;
}

static bool names_item(const char *words, const struct entry *item)
{
    if (strlen(words) == 1)
        return tolower((unsigned char)words[0]) == item->key;
    return words_describe(words, item->text) || (words_describe(words, "armor") && strstr(item->text, " mail"));
}

/* The game's question offers the whole pack. */
static int look_in_pack(const struct plan *plan, const struct view *view, struct transcript *out)
{
    size_t start = out->length;

    FOR_EACH_ENTRY (item, &view->entries)
        if (names_item(plan->words, item))
            transcript_add(out, "In your pack: %c) %s.\n", item->key, item->text);
    if (out->length == start && !plan->found_on_map)
        transcript_add(out, "You know of no such thing, on this level or in your pack.\n");
    return ESCAPE;
}

static int take_key(struct plan *plan)
{
    int key = (uint8_t)plan->keys[0];

    memmove(plan->keys, plan->keys + 1, strlen(plan->keys));
    return key;
}

static int answer_text(struct plan *plan, const struct view *view)
{
    bool secret = view->prompt == PROMPT_SECRET;

    if (!plan->is_answer && (secret || !(plan->ends_with_text || view->layout == LAYOUT_MENU)))
        return NO_KEY;
    if (!secret && strcasecmp(plan->words, "cancel") == 0)
        return ESCAPE;
    snprintf(plan->keys, sizeof plan->keys, "%s%c", plan->words, KEY_ENTER);
    explicit_bzero(plan->words, sizeof plan->words);
    return take_key(plan);
}

static int answer(struct plan *plan, const struct view *view, const struct known_map *map, struct transcript *out)
{
    char word[LINE_SIZE];

    if (plan->looks_in_pack)
        return look_in_pack(plan, view, out);
    if (view->prompt == PROMPT_DIRECTION)
        return answer_direction(plan, map, out);
    if (view->prompt == PROMPT_CHOICE || (view->wait == WAIT_PAGE && plan->words[strspn(plan->words, " ")]))
        return answer_choice(plan, view, out);
    if (view->prompt == PROMPT_TEXT || view->prompt == PROMPT_SECRET)
        return answer_text(plan, view);
    words_take(plan->words, word);
    return !word[0] ? KEY_ENTER : is_cancel(word) ? ESCAPE : word[0];
}

int plan_next(struct plan *plan, const struct view *view, struct known_map *map, struct transcript *out)
{
    int key = NO_KEY;

    if (plan->keys[0])
        return take_key(plan);
    if (view->wait != WAIT_COMMAND && (plan->words[0] || plan->is_answer))
        key = answer(plan, view, map, out);
    else if (view->wait == WAIT_COMMAND && plan->auto_move.kind != AUTO_NONE)
        key = auto_move_next(&plan->auto_move, &view->status, map, out);
    plan->is_answer = false;
    if (key == NO_KEY || key == ESCAPE) {
        plan->words[0] = '\0';
        plan->auto_move = (struct auto_move){0};
    }
    return key;
}
