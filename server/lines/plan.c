#include "server/lines/plan.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/present/picker.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static void drop_front(char *text, size_t count)
{
    memmove(text, text + count, strlen(text + count) + 1);
}

void plan_take_word(char *line, char word[static LINE_SIZE])
{
    size_t length;

    drop_front(line, strspn(line, " "));
    length = strcspn(line, " ");
    snprintf(word, LINE_SIZE, "%.*s", (int)length, line);
    drop_front(line, length + strspn(line + length, " "));
}

const struct direction *plan_direction(const char *word)
{
    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++)
        if (strcasecmp(word, way->name) == 0 || strcasecmp(word, way->abbreviation) == 0)
            return way;
    return NULL;
}

bool plan_is_done(const struct plan *plan)
{
    return !plan->keys[0] && !plan->words[0] && !plan->must_answer && plan->steps_left == 0;
}

/* The direction may come before the item or after it. In "throw e north", e is the item. */
static int answer_direction(struct plan *plan, struct transcript *said)
{
    char first[LINE_SIZE], second[LINE_SIZE];
    const struct direction *way;

    plan_take_word(plan->words, first);
    plan_take_word(plan->words, second);
    if ((way = plan_direction(second)) && (strlen(second) > 1 || !plan_direction(first)))
        text_copy(plan->words, sizeof plan->words, first);
    else if ((way = plan_direction(first)))
        text_copy(plan->words, sizeof plan->words, second);
    else if (first[0] && strcasecmp(first, "cancel") != 0)
        transcript_add(said, "That needs a direction, such as north or sw.\n");
    return way ? way->key : ESCAPE;
}

static bool has_word_starting(const char *label, const char *start)
{
    for (const char *found = strcasestr(label, start); found; found = strcasestr(found + 1, start))
        if (found == label || !isalpha((unsigned char)found[-1]))
            return true;
    return false;
}

/* A word must fit one choice only: a guess could waste a potion. */
static int answer_choice(struct plan *plan, const struct view *view, struct transcript *said)
{
    char word[LINE_SIZE];
    int key = ESCAPE, fits = 0;

    plan_take_word(plan->words, word);
    if (strlen(word) == 1)
        return word[0];
    FOR_EACH_ENTRY (entry, &view->entries) {
        if (entry_is_choice(entry) && word[0] && view->layout == LAYOUT_MENU &&
            strncasecmp(entry->text, word, strlen(word)) == 0)
            return entry->key;
        if (entry_is_choice(entry) && (word[0] ? has_word_starting(entry->text, word) : entry->key == '\n')) {
            key = entry->key;
            fits++;
        }
    }
    if (fits == 1 || strcasecmp(word, "cancel") == 0 || (!word[0] && view->layout != LAYOUT_MENU))
        return fits == 1 ? key : ESCAPE;
    if (word[0])
        transcript_add(said,
                       fits > 1 ? "More than one fits that. Give its letter.\n" : "None of the choices fits that.\n");
    plan->words[0] = '\0';
    return view->layout == LAYOUT_MENU ? NO_KEY : ESCAPE;
}

static int take_key(struct plan *plan)
{
    int key = (uint8_t)plan->keys[0];

    drop_front(plan->keys, 1);
    return key;
}

static int answer(struct plan *plan, const struct view *view, struct transcript *said)
{
    char word[LINE_SIZE];

    plan->must_answer = false;
    if (view->prompt == PROMPT_DIRECTION)
        return answer_direction(plan, said);
    if (view->prompt == PROMPT_CHOICE)
        return answer_choice(plan, view, said);
    if (view->prompt == PROMPT_TEXT || view->prompt == PROMPT_SECRET) {
        snprintf(plan->keys, sizeof plan->keys, "%s%c", plan->words, KEY_ENTER);
        plan->words[0] = '\0';
        return take_key(plan);
    }
    plan_take_word(plan->words, word);
    return !word[0] ? KEY_ENTER : strcasecmp(word, "cancel") == 0 ? ESCAPE : word[0];
}

static bool should_stop(const struct plan *plan, const struct view *view, const struct atlas *atlas)
{
    return plan->interrupted || atlas->news != plan->news || view->status.hit_points < plan->hit_points ||
           !point_equal(atlas->hero, plan->expected);
}

static void tell_no_route(const struct plan *plan, const struct atlas *atlas, struct transcript *said)
{
    if (plan->goal.kind == GOAL_UNEXPLORED)
        transcript_add(said, "There is nowhere new to go. Search at dead ends and along walls for secret doors.\n");
    else if (atlas_is_goal(atlas, &plan->goal, atlas->hero))
        transcript_add(said, "You are there.\n");
    else
        transcript_add(said, "You know of no way there.\n");
}

static const struct direction *find_way(struct plan *plan, const struct atlas *atlas, struct transcript *said)
{
    struct point end;
    const struct direction *way = atlas_route(atlas, &plan->goal, &end);

    if (!way)
        tell_no_route(plan, atlas, said);
    else if (plan->goal.kind != GOAL_UNEXPLORED && point_equal(point_add(atlas->hero, way->step), end))
        plan->steps_left = 1;
    return way;
}

static int step(struct plan *plan, const struct view *view, const struct atlas *atlas, struct transcript *said)
{
    const struct direction *way;
    struct place ahead;

    if ((plan->has_stepped && should_stop(plan, view, atlas)) ||
        !(way = plan->way ? plan->way : find_way(plan, atlas, said)))
        return NO_KEY;
    plan->expected = point_add(atlas->hero, way->step);
    ahead = atlas_at(atlas, plan->expected);
    /* A single step may be meant as a blow, or as a guess in the dark. */
    if (glyph_is_monster(ahead.shown) && (!plan->way || plan->has_stepped)) {
        transcript_add(said, "The %s is in the way.\n", glyph_name(ahead.shown));
        return NO_KEY;
    }
    if (plan->way && plan->has_stepped &&
        (!atlas_can_step(atlas, atlas->hero, way->step) || ahead.ground == GLYPH_TRAP))
        return NO_KEY;
    if (!atlas_can_step(atlas, atlas->hero, way->step))
        transcript_add(said, "There seems to be no way %s.\n", way->name);
    plan->steps_left--;
    plan->has_stepped = true;
    plan->interrupted = false;
    plan->news = atlas->news;
    plan->hit_points = view->status.hit_points;
    return way->key;
}

int plan_next(struct plan *plan, const struct view *view, const struct atlas *atlas, struct transcript *said)
{
    int key = NO_KEY;

    if (plan->keys[0])
        key = take_key(plan);
    else if (view->wait != WAIT_COMMAND && (plan->words[0] || plan->must_answer))
        key = answer(plan, view, said);
    else if (view->wait == WAIT_COMMAND && plan->steps_left > 0)
        key = step(plan, view, atlas, said);
    if (key == NO_KEY)
        *plan = (struct plan){0};
    return key;
}
