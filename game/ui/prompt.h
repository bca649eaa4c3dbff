/* Waits for the player: for a key, a choice, a direction, an item or a line of text. */
#ifndef GAME_UI_PROMPT_H
#define GAME_UI_PROMPT_H

#include "game/items/item.h"
#include "protocol/view/view.h"

/* Returned in place of a key for INPUT_WIZARD. */
enum { KEY_WIZARD = 0x100 };

/* Shows the view as it stands. Ctrl-C offers to quit, and otherwise counts as Escape. */
int prompt_read_key(struct game *game);

/* A list of these ends with a key of 0. */
struct choice {
    char key;
    const char *label;
};
void prompt_offer(struct view *view, const struct choice *choices);
/* -1 if the key is none of them. */
int prompt_choice_index(const struct choice *choices, int key);

/* Both ask with the message that is showing, and return whatever key is pressed. */
int prompt_choice(struct game *game, const struct choice *choices);
int prompt_any_key(struct game *game);
/* Puts the question, takes any key, and takes the question away. */
int prompt_symbol(struct game *game, const char *question);

/* False for Escape, which cancels the command. Confusion may change the direction. */
bool prompt_direction(struct game *game, struct point *step);

/* Any item may be picked; `classes` are those that a list or a menu offers. */
enum pick { PICK_MADE, PICK_CANCELLED, PICK_NOTHING_SUITS };
enum pick prompt_pick(struct game *game, const char *verb, unsigned classes, struct item **item);
/* NULL unless a pick was made. */
struct item *prompt_item(struct game *game, const char *verb, unsigned classes);
/* The same, but an item of another class gets the refusal, and NULL. */
struct item *prompt_item_of_class(struct game *game, const char *verb, enum item_class class, const char *refusal);
/* With no list and no second try. NULL unless the key is an item's letter. */
struct item *prompt_item_once(struct game *game, const char *question);

/* False for Escape or an empty answer. */
bool prompt_text(struct game *game, const char *question, char answer[static VIEW_TYPED_SIZE]);

/* The command Q. */
void prompt_quit(struct game *game);

#endif
