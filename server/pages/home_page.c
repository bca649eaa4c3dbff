#include "server/pages/home_page.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/pages/account/account_page.h"
#include "server/pages/account/change.h"
#include "server/pages/account/login_page.h"
#include "server/pages/contest_list_page.h"
#include "server/pages/guide_page.h"
#include "server/pages/menu.h"
#include "server/pages/moderation.h"
#include "server/pages/news_page.h"
#include "server/pages/options_page.h"
#include "server/pages/score_page.h"
#include "server/pages/start_game.h"
#include "server/pages/terminal_page.h"
#include "server/pages/visit.h"
#include "server/pages/watch_list_page.h"
#include "server/pages/welcome_page.h"
#include "server/players/player.h"

static const char *const banner[] = {
    "-----------",
    "|....!....|     ----------",
    "|..@......+#####+...K..*.|",
    "|.........|     |......%.|",
    "-----------     ----------",
};

static bool has_key_to_show(const struct session *session)
{
    uint8_t hash[KEY_HASH_SIZE];

    return play_key_hash(session->visit->play_key, hash) && keys_find(&session->player->account.keys, hash);
}

void home_page_remind_of_key(const struct session *session, struct view *view)
{
    if (!has_key_to_show(session))
        return;
    entries_addf(&view->entries, ENTRY_HEADING, "Play key: %s", session->visit->play_key);
    menu_paragraph(view, "Write it down: it brings you back.");
}

static void add_choices(const struct session *session, struct entries *entries)
{
    const struct player *player = session->player;

    entries_add(entries, 'p', accounts_save(&player->account, MODE_RANKED).id ? "Play on: resume your game" : "Play");
    entries_add(entries, 'k', "Key: enter your play key");
    entries_add(entries, 'l', "Log in");
    entries_add(entries, 'n',
                accounts_save(&player->account, MODE_NUMBERED).id ? "Numbered dungeon: resume it"
                                                                  : "Numbered dungeon (not ranked)");
    entries_add(entries, 'c', "Contests");
    entries_add(entries, 'a', "Account: your name, and more");
    entries_add(entries, 'w', "Watch a game, or a replay");
    entries_add(entries, 's', "Scores");
    entries_add(entries, 'e', "News");
    entries_add(entries, 'o', "Options and keys");
    if (session->link->terminal)
        entries_add(entries, 't', "Terminal: if this looks wrong");
    entries_add(entries, '?', "Help: how to play");
    entries_add(entries, 'q', "Quit");
}

static void add_standing(const struct session *session, struct view *view)
{
    const struct player *player = session->player;

    if (moderation_bars_visitor(session)) {
        menu_paragraph(view, "New players need an invitation.");
        return;
    }
    if (player_is_stored(player) || player->account.name[0])
        entries_addf(&view->entries, ENTRY_PLAIN, "You are %s.", MARKED_PLAYER_NAME(player));
    home_page_remind_of_key(session, view);
    if (change_judge(session, ACT_CANCEL_PASSWORD) == ALLOWED)
        menu_paragraph(view, "A new password is on probation: see Account.");
    else if (!has_key_to_show(session))
        entries_add(&view->entries, ENTRY_PLAIN, "");
}

static int count_rows(const struct entries *entries, int width)
{
    int rows = 0;

    FOR_EACH_ENTRY (entry, entries)
        rows += entry->key == ENTRY_ART ? 0 : MAX(text_count_lines(entry->text, width), 1);
    return rows;
}

/* The welcome has the rows that the rest of the page leaves. Returns whether they held all of it. */
static bool add_welcome(const struct session *session, struct entries *entries, const struct entries *below)
{
    enum { OTHER_ROWS = 3 }; /* The question, a gap, and a notice. */
    struct point extent = output_extent(session);
    int width = MIN(extent.x, SCREEN_TEXT_WIDTH);
    int rows = MAX(extent.y - OTHER_ROWS - count_rows(entries, width) - count_rows(below, width), 0);
    bool fits = welcome_page_add_opening(session, &(struct entries){0}, rows, width);

    welcome_page_add_opening(session, entries, fits ? rows : MAX(rows - 1, 0), width);
    return fits;
}

static void draw(struct session *session, struct view *view)
{
    const struct club *club = &lobby_of(session)->settings->ascii_club;
    struct entries top = {0}, below;
    bool has_more_welcome;

    if (club->contact[0])
        entries_addf(&view->entries, ENTRY_PLAIN, "Contact: %s", club->contact);
    add_standing(session, view);
    add_choices(session, &view->entries);
    below = view->entries;

    for (int i = 0; i < COUNT_OF(banner); i++)
        entries_add(&top, ENTRY_ART, banner[i]);
    entries_add(&top, ENTRY_HEADING, club->name[0] ? club->name : "ROGUE: the Dungeons of Doom");
    has_more_welcome = !add_welcome(session, &top, &below);
    view->entries = top;
    FOR_EACH_ENTRY (entry, &below) {
        if (entry->key == '?' && has_more_welcome)
            entries_add(&view->entries, 'r', "Rules: read the whole welcome");
        entries_add(&view->entries, entry->key, entry->text);
    }
    text_copy(view->message, sizeof view->message, "Your choice?");
}

static void take_key(struct session *session, int key)
{
    switch (menu_letter(key)) {
    case 'p':
        start_game_ranked(session);
        break;
    case 'k':
        login_page_ask_for_key(session);
        break;
    case 'l':
        login_page_show(session, home_page_show);
        break;
    case 'n':
        start_game_numbered(session);
        break;
    case 'c':
        contest_list_page_show(session);
        break;
    case 'a':
        account_page_show(session);
        break;
    case 'w':
        watch_list_page_show(session);
        break;
    case 's':
        score_page_show(session, home_page_show);
        break;
    case 'e':
        news_page_show(session);
        break;
    case 'o':
        options_page_show(session);
        break;
    case 't':
        terminal_page_show(session);
        break;
    case 'r':
        welcome_page_show(session);
        break;
    case '?':
        guide_page_show(session);
        break;
    case 'q':
    case CONTROL('C'):
    case CONTROL('D'):
        session_end(session, GOODBYE_LEFT, "Goodbye.");
        break;
    default:
        break;
    }
}

void home_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key, .aside = highlights_list};

    session_go(session, &page, 0);
}

static void draw_reading(struct session *session, struct view *view)
{
    menu_paragraph(view, "%s", (const char *)session->page_data);
    home_page_remind_of_key(session, view);
    menu_await_return(view);
}

static void take_reading_key(struct session *session, int key)
{
    if (key == KEY_ENTER)
        home_page_show(session);
}

void home_page_show_after_reading(struct session *session, const char *text)
{
    static const struct page page = {.draw = draw_reading, .key = take_reading_key};

    text_copy(session_go(session, &page, NOTICE_SIZE), NOTICE_SIZE, text);
    session_clear_notice(session);
    input_flush(session);
}
