/*
 * What the game or the lobby shows: an 80x24 picture, and the same things again as data, so that a small screen,
 * a screen reader or a joystick menu never has to scrape the picture.
 */
#ifndef PROTOCOL_VIEW_VIEW_H
#define PROTOCOL_VIEW_VIEW_H

#include "protocol/view/entries.h"
#include "protocol/view/screen.h"

#define VIEW_MORE "--More--"
#define VIEW_PRESS_SPACE "--Press space to continue--"
#define VIEW_PRESS_RETURN "[Press return to continue]"

enum { VIEW_MESSAGE_SIZE = 200, VIEW_TYPED_SIZE = 51, STATUS_TEXT_SIZE = 128 };

/* The numbers of these enums are sent to the server and to cells clients, and hunger is stored: add to the end. */
enum wait {
    WAIT_COMMAND = 0,
    WAIT_MORE = 1,    /* For a space, at --More--. */
    WAIT_PAGE = 2,    /* For a space, to put a page away. */
    WAIT_ANSWER = 3,  /* See `prompt`. */
    WAIT_NOTHING = 4, /* Another frame follows by itself. */
};

enum prompt {
    PROMPT_NONE = 0,
    PROMPT_CHOICE = 1, /* One of the keyed entries. */
    PROMPT_DIRECTION = 2,
    PROMPT_KEY = 3,    /* Any key. */
    PROMPT_TEXT = 4,   /* A line, ended by Enter. */
    PROMPT_SECRET = 5, /* The same, not echoed. */
};

enum layout {
    LAYOUT_MAP = 0,   /* The dungeon, between the message and the status. */
    LAYOUT_CHART = 1, /* Marks at dungeon positions, such as detected food. */
    LAYOUT_LIST = 2,  /* The entries. */
    LAYOUT_HELP = 3,  /* The entries, which list the commands. */
    LAYOUT_MENU = 4,  /* The entries, then the message. There is no picture: each viewer lays it out. */
};

enum view_event {
    EVENT_MESSAGE = 1 << 0, /* `message` is new, even if it reads as before. */
    EVENT_FLUSH = 1 << 1,   /* Keys typed ahead must be dropped. */
    EVENT_HIT = 1 << 2,
    EVENT_HURT = 1 << 3,
    EVENT_GOLD = 1 << 4,
    EVENT_STAIRS = 1 << 5,
    EVENT_DEATH = 1 << 6,
    EVENT_ALL = (1 << 7) - 1,
};

enum hunger { HUNGER_NONE = 0, HUNGER_HUNGRY = 1, HUNGER_WEAK = 2, HUNGER_FAINT = 3 };

struct status {
    int depth; /* 0 while there is no status to show. */
    int gold, hit_points, max_hit_points, strength, max_strength, armor, level, experience;
    int hunger;
};

struct view {
    enum wait wait;
    enum prompt prompt;
    enum layout layout;
    unsigned events; /* Since the last frame. */
    uint32_t turns;
    bool wizard, was_wizard, has_amulet;
    bool has_count; /* One above 1 has been typed, for the next command. */
    struct point hero;
    struct status status;
    char message[VIEW_MESSAGE_SIZE];
    char typed[VIEW_TYPED_SIZE]; /* The answer so far, at a text prompt. */
    struct screen screen;
    struct entries entries;
};

/* An empty view that waits for nothing. */
void view_clear(struct view *view);

/* The message, then what has been typed or --More--. */
enum { VIEW_TOP_LINE_SIZE = VIEW_MESSAGE_SIZE + VIEW_TYPED_SIZE + 1 };
void view_top_line(const struct view *view, char text[static VIEW_TOP_LINE_SIZE]);

/* A frame: the view's data and its changed rows. A reader updates a view that view_clear() has set up. */
void view_transfer(struct wire *wire, struct view *view);

/* The classic status line. */
void status_format(const struct status *status, char text[static STATUS_TEXT_SIZE]);
const char *status_hunger_name(const struct status *status);
void status_transfer(struct wire *wire, struct status *status);

#endif
