#include "server/lines/plan.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/lines/sights.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool plan_is_done(const struct plan *plan)
{
    return !plan->keys[0] && !plan->words[0] && !plan->is_answer && plan->journey.kind == JOURNEY_NONE;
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

static bool is_refusal(const char *word)
{
    return !word[0] || strcasecmp(word, "cancel") == 0;
}

/* Takes out of the words the one that gives a direction. A lone letter is an item, unless it cannot be. */
static const struct direction *take_direction(struct plan *plan, const struct atlas *atlas, struct transcript *said)
{
    char word[LINE_SIZE], others[LINE_SIZE] = "";

    for (const char *rest = words_next(plan->words, word); word[0]; rest = words_next(rest, word)) {
        const struct direction *way = words_direction(word);
        struct point target;

        if (strlen(word) == 1 && (others[0] ? rest[0] != '\0' : !plan->is_answer))
            way = NULL;
        if (!way && strlen(word) > 2 && !words_is_filler(word) && atlas_find_monster(atlas, word, &target) &&
            !(way = sights_line(atlas->hero, target))) {
            transcript_add(said, "The %s is not in a straight line from you.\n",
                           glyph_name(atlas_at(atlas, target).shown));
            continue;
        }
        if (way) {
            text_append(others, sizeof others, "%s", rest);
            text_copy(plan->words, sizeof plan->words, others);
            return way;
        }
        text_append(others, sizeof others, "%s ", word);
    }
    text_copy(plan->words, sizeof plan->words, others);
    return NULL;
}

static int answer_direction(struct plan *plan, const struct atlas *atlas, struct transcript *said)
{
    const struct direction *way;
    char first[LINE_SIZE];

    words_next(plan->words, first);
    if (is_refusal(first))
        return ESCAPE;
    if ((way = take_direction(plan, atlas, said)))
        return way->key;
    if (plan->is_answer) {
        transcript_add(said, "That needs a direction, such as north or sw.\n");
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

/* A menu's choices start with the word for them, which counts for more than the same word in another's label. */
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
            if ((narrower = count_fits(view, taken, &found)) == 0)
                break;
            fits = narrower;
            *key = found;
        }
        words_take(words, word);
    }
    return fits;
}

/* Words must fit one choice only: a guess could waste a potion. */
static int answer_choice(struct plan *plan, const struct view *view, struct transcript *said)
{
    char word[LINE_SIZE];
    const char *rest = words_next(plan->words, word);
    int key = tolower((unsigned char)word[0]), fits;

    if (!word[0] && offers(view, '\n'))
        return '\n';
    if (is_refusal(word))
        return word[0] || view->layout != LAYOUT_MENU ? ESCAPE : NO_KEY;
    /* In "quaff a potion", that is no item's letter. */
    if (strlen(word) == 1 && (key != 'a' || !rest[0] || offers(view, key))) {
        words_take(plan->words, word);
        return key;
    }
    if ((fits = take_description(plan->words, view, &key)) == 1)
        return key;
    transcript_add(said, fits > 1 ? "More than one fits that. Give its letter.\n" : "None of the choices fits that.\n");
    return NO_KEY;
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

static int answer(struct plan *plan, const struct view *view, const struct atlas *atlas, struct transcript *said)
{
    char word[LINE_SIZE];

    if (view->prompt == PROMPT_DIRECTION)
        return answer_direction(plan, atlas, said);
    if (view->prompt == PROMPT_CHOICE || (view->wait == WAIT_PAGE && plan->words[0]))
        return answer_choice(plan, view, said);
    if (view->prompt == PROMPT_TEXT || view->prompt == PROMPT_SECRET)
        return answer_text(plan, view);
    words_take(plan->words, word);
    return !word[0] ? KEY_ENTER : is_refusal(word) ? ESCAPE : word[0];
}

int plan_next(struct plan *plan, const struct view *view, struct atlas *atlas, struct transcript *said)
{
    int key = NO_KEY;

    if (plan->keys[0])
        return take_key(plan);
    if (view->wait != WAIT_COMMAND && (plan->words[0] || plan->is_answer))
        key = answer(plan, view, atlas, said);
    else if (view->wait == WAIT_COMMAND && plan->journey.kind != JOURNEY_NONE)
        key = journey_next(&plan->journey, &view->status, atlas, said);
    plan->is_answer = false;
    if (key == NO_KEY || key == ESCAPE) {
        plan->words[0] = '\0';
        plan->journey = (struct journey){0};
    }
    return key;
}
