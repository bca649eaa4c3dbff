#include "server/pages/options_page.h"

#include "protocol/text.h"
#include "server/pages/home_page.h"
#include "server/pages/keys_page.h"
#include "server/pages/menu.h"
#include "server/pages/moderation.h"
#include "server/pages/question.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/output.h"
#include "server/session/session.h"
#include <string.h>

static const char *yes_or_no(bool on)
{
    return on ? "yes" : "no";
}

static void draw(struct session *session, struct view *view)
{
    static const char *const walls[WALLS_COUNT] = {"classic", "lines, in UTF-8", "lines, in code page 437"};
    const struct preferences *preferences = &session->player->preferences;
    struct entries *entries = &view->entries;

    menu_title(view, "Options and keys");
    entries_add(entries, 'k', "Keys: choose or redefine them");
    entries_addf(entries, 'c', "Color: %s", yes_or_no(!preferences->monochrome));
    entries_addf(entries, 'w', "Walls: %s",
                 session->visit->in_browser && preferences->walls != WALLS_ASCII ? "lines" : walls[preferences->walls]);
    entries_addf(entries, 'f', "Five buttons (arrows, Enter): %s", yes_or_no(preferences->five_buttons));
    entries_addf(entries, 's', "Spectators may watch you: %s", yes_or_no(!preferences->no_watchers));
    for (enum option_id option = 0; option < OPTION_COUNT; option++)
        entries_addf(entries, '1' + (int)option, "%s: %s", option_label(option),
                     option < OPTION_SWITCH_COUNT ? yes_or_no(preferences->options.on[option])
                                                  : option_value(&preferences->options, option));
    entries_add(entries, 'r', "ROGUEOPTS: type or paste yours");
    menu_finish(view);
}

static void keep(struct session *session)
{
    player_save_preferences(session->player);
    options_page_show(session);
}

static void take_text(struct session *session, char *option, const char *text)
{
    if (strlen(text) >= OPTION_TEXT_SIZE) {
        session_notice(session, "That is too long: at most %d characters are kept.", OPTION_TEXT_SIZE - 1);
        return;
    }
    if (moderation_forbids(session, text)) {
        session_notice(session, FORBIDDEN_WORD_TEXT);
        return;
    }
    text_copy(option, OPTION_TEXT_SIZE, text + strspn(text, " "));
    keep(session);
}

static void take_name(struct session *session, const struct answer *answer)
{
    take_text(session, session->player->preferences.options.name, answer->text);
}

static void take_fruit(struct session *session, const struct answer *answer)
{
    bool blank = answer->text[strspn(answer->text, " ")] == '\0';

    take_text(session, session->player->preferences.options.fruit, blank ? default_options.fruit : answer->text);
}

static void take_string(struct session *session, const struct answer *answer)
{
    char error[NOTICE_SIZE];

    if (!options_parse(&session->player->preferences.options, answer->text, error, sizeof error))
        session_notice(session, "%s. Any others are set.", error);
    moderation_screen_options(session);
    keep(session);
}

/* A browser has only one kind of line. */
static enum walls next_walls(const struct session *session)
{
    enum walls walls = session->player->preferences.walls;

    return session->visit->in_browser && walls != WALLS_ASCII ? WALLS_ASCII : (walls + 1) % WALLS_COUNT;
}

/* Returns whether the key is one that changes something on the spot. */
static bool cycle(struct session *session, int letter)
{
    struct preferences *preferences = &session->player->preferences;
    int option = letter - '1';

    if (letter == 'c')
        preferences->monochrome ^= true;
    else if (letter == 'w')
        preferences->walls = next_walls(session);
    else if (letter == 'f')
        preferences->five_buttons ^= true;
    else if (letter == 's')
        preferences->no_watchers ^= true;
    else if (option >= 0 && option < OPTION_SWITCH_COUNT)
        preferences->options.on[option] ^= true;
    else if (option == OPTION_INVENTORY)
        preferences->options.inventory = (preferences->options.inventory + 1) % INVENTORY_STYLE_COUNT;
    else
        return false;
    return true;
}

static void take_key(struct session *session, int key)
{
    static const struct question name = {
        "Name on the tombstone", "The scoreboard shows your account's name, whatever this is. A space clears it.",
        "Name:", PROMPT_TEXT, .take = take_name};
    static const struct question fruit = {"Favorite fruit", "The dungeon will stock it.", "Fruit:", PROMPT_TEXT,
                                          .take = take_fruit};
    static const struct question string = {"ROGUEOPTS", "For example: terse,jump,nopassgo,fruit=mango",
                                           "Options:", PROMPT_TEXT, .take = take_string};
    int letter = menu_letter(key);

    if (cycle(session, letter)) {
        player_save_preferences(session->player);
        output_repaint(session);
    } else if (letter == '1' + OPTION_NAME || letter == '1' + OPTION_FRUIT || letter == 'r') {
        question_ask(session,
                     letter == 'r'                 ? &string
                     : letter == '1' + OPTION_NAME ? &name
                                                   : &fruit,
                     options_page_show);
    } else if (letter == 'k') {
        keys_page_show(session);
    } else if (menu_is_back(key)) {
        home_page_show(session);
    }
}

void options_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
