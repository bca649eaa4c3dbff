/* The hero's move: reads a command, or carries on a run, a count or a fight, and then runs the turn's timers. */
#ifndef GAME_UI_COMMAND_H
#define GAME_UI_COMMAND_H

#include "protocol/view/screen.h"

struct game;

enum { LARGEST_COUNT = 255 };

/* What the command `a` repeats. */
struct past_command {
    uint8_t key;
    char direction, item; /* Or 0. */
};

struct command {
    int moves_left;  /* In this turn: a hasted hero has two. */
    bool at_prompt;  /* Waiting for the first key of a command. */
    bool in_count;   /* Waiting for the key after a digit. A snapshot needs this or `at_prompt`. */
    bool takes_turn; /* Quirk: hallucination reads the old value during the next move. */
    bool repeating, on_item, leave_items;
    bool running, careful, first_step; /* A careful run stops at anything of note. */
    bool fighting, to_the_finish;
    struct point heading; /* Of the run or the fight. */
    int worst_blow;
    int count;
    uint8_t counted_key;
    int unattended_moves; /* Since a command was last typed. Answering --More-- does not count. */
    struct past_command last, before_last;
    struct point last_step; /* Quirk: command_cancel() does not restore this. */
};

void command_play_move(struct game *game);

/* Stops a run and a count. */
void command_interrupt(struct game *game);
void command_end_fight(struct game *game);
/* Drops typeahead if the flush option is on. */
void command_flush_for_fight(struct game *game);

/* The player has backed out of a prompt: the command takes no turn, and `a` goes back to the one before. */
void command_cancel(struct game *game);
/* The item with this letter has left the pack. */
void command_forget_item(struct game *game, char letter);

#endif
