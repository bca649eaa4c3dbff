#include "clients/terminal/guess.h"

#include "protocol/text.h"
#include "protocol/view/commands.h"
#include "protocol/view/glyph.h"
#include <string.h>

enum { FRAME_SIZE = 4, HINT_SIZE = 9 };

/* Where the keys followed so far have led. */
struct trail {
    struct point at;
    int typed; /* Less those erased. */
};

static void take_hint(struct guess *guess, const uint8_t *bytes)
{
    bool is_sound = bytes[0] <= CELLS_HINT_TYPING && CELLS_IS_GLYPH(bytes[5]) && bytes[6] < CELLS_STYLE_COUNT;

    guess->hint.mode = is_sound ? bytes[0] : CELLS_HINT_NONE;
    guess->hint.hero = (struct point){bytes[1], bytes[2]};
    guess->hint.hero_on_screen = (struct point){bytes[3], bytes[4]};
    guess->hint.ground = (struct cell){bytes[5], bytes[6]};
    guess->hint.room = bytes[7];
    guess->hint.erasable = bytes[8];
}

static void take_steps(struct guess *guess, const uint8_t *pairs, int size)
{
    memset(guess->direction_of, 0, sizeof guess->direction_of);
    for (int i = 0; i + 1 < size; i += 2)
        guess->direction_of[pairs[i]] = pairs[i + 1] <= CELLS_STAYS ? pairs[i + 1] + 1 : 0;
}

void guess_take_record(struct guess *guess, const struct cells_decoder *decoder)
{
    const uint8_t *bytes = (const uint8_t *)decoder->text;
    int size = decoder->text_length;

    guess->is_mid_frame = decoder->kind != CELLS_RECORD_ACCEPTED;
    if (decoder->kind == CELLS_RECORD_FRAME && size >= FRAME_SIZE)
        guess->answered_next = CELLS_ANSWERED(bytes);
    else if (decoder->kind == CELLS_RECORD_HINT && size >= HINT_SIZE)
        take_hint(guess, bytes);
    else if (decoder->kind == CELLS_RECORD_STEPS)
        take_steps(guess, bytes, size);
    else if (decoder->kind == CELLS_RECORD_WAYS && size > 2 && bytes[0] < SCREEN_ROWS &&
             bytes[1] + size - 2 <= SCREEN_COLUMNS)
        memcpy(&guess->ways[bytes[0]][bytes[1]], bytes + 2, (size_t)size - 2);
}

static struct guess_key *key_at(struct guess *guess, unsigned count)
{
    return &guess->keys[count % GUESS_KEYS_KEPT];
}

static void add_cell(struct guess *guess, struct point at, struct cell cell)
{
    guess->cells[guess->cell_count] = (struct guess_cell){at, cell};
    guess->cell_count++;
}

/* These two return whether the key could be followed. */
static bool follow_step(struct guess *guess, struct guess_key *key, struct trail *trail)
{
    const struct point hero = guess->hint.hero, on_screen = guess->hint.hero_on_screen;
    int direction = guess->direction_of[key->key] - 1;

    if (direction == CELLS_STAYS)
        return true;
    if (direction < 0 || !screen_contains(trail->at) || !(guess->ways[trail->at.y][trail->at.x] & 1U << direction))
        return false;
    if (guess->hint.mode == CELLS_HINT_WARY && !key->is_drawn)
        return false;
    trail->at = point_add(trail->at, directions[direction].step);
    key->is_guessed = true;
    guess->guessed_cursor = (struct point){on_screen.y + trail->at.y - hero.y, on_screen.x + trail->at.x - hero.x};
    guess->cell_count = 0;
    add_cell(guess, on_screen, guess->hint.ground);
    add_cell(guess, guess->guessed_cursor, (struct cell){GLYPH_HERO, ROLE_HERO});
    return true;
}

static bool follow_text(struct guess *guess, struct guess_key *key, struct trail *trail)
{
    if (text_is_printable(key->key) && trail->typed < guess->hint.room) {
        add_cell(guess, trail->at, (struct cell){key->key, ROLE_TEXT});
        trail->at.x++;
        trail->typed++;
    } else if ((key->key == '\b' || key->key == DELETE) && trail->typed > -guess->hint.erasable) {
        trail->at.x--;
        trail->typed--;
        add_cell(guess, trail->at, BLANK_CELL);
    } else {
        return false;
    }
    key->is_guessed = true;
    guess->guessed_cursor = trail->at;
    return true;
}

static void follow_keys(struct guess *guess)
{
    int pending = (uint16_t)(guess->sent - guess->answered);
    bool is_text = guess->hint.mode == CELLS_HINT_TYPING;
    bool follows = guess->hint.mode != CELLS_HINT_NONE && pending <= GUESS_KEYS_KEPT;
    struct trail trail = {.at = is_text ? guess->cursor : guess->hint.hero};

    guess->cell_count = 0;
    for (int i = 0; i < MIN(pending, CELLS_MOST_GUESSES); i++) {
        struct guess_key *key = key_at(guess, guess->answered + i);

        key->is_guessed = false;
        if (follows)
            follows = is_text ? follow_text(guess, key, &trail) : follow_step(guess, key, &trail);
        key->is_text = is_text;
        key->expected = trail.at;
        guess->doubts |= key->is_drawn && !key->is_guessed;
    }
    for (int i = 0; i < MIN(pending, CELLS_MOST_GUESSES); i++) {
        struct guess_key *key = key_at(guess, guess->answered + i);

        key->is_drawn = key->is_guessed && !guess->doubts;
    }
    if (guess->doubts)
        guess->cell_count = 0;
}

void guess_take_frame(struct guess *guess, struct point cursor)
{
    const struct guess_key *last = key_at(guess, guess->answered_next - 1U);

    if (guess->answered_next != guess->answered && last->is_guessed)
        guess->doubts = !point_equal(last->expected, last->is_text ? cursor : guess->hint.hero);
    guess->answered = guess->answered_next;
    guess->cursor = cursor;
    guess->is_mid_frame = false;
    follow_keys(guess);
}

bool guess_take_key(struct guess *guess, uint8_t key)
{
    struct guess_key *kept = key_at(guess, guess->sent);
    bool was_drawing = guess->cell_count > 0;

    *kept = (struct guess_key){.key = key};
    guess->sent++;
    if (guess->is_mid_frame) /* The hints are ahead of the screen, until the rest of the frame comes. */
        return false;
    follow_keys(guess);
    return kept->is_drawn || (was_drawing && guess->cell_count == 0);
}

void guess_draw(const struct guess *guess, struct screen *screen)
{
    for (int i = 0; i < guess->cell_count; i++)
        screen_put(screen, guess->cells[i].at, guess->cells[i].cell);
    if (guess->cell_count > 0 && screen_contains(guess->guessed_cursor))
        screen->cursor = guess->guessed_cursor;
}
