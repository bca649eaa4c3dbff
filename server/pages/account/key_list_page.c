#include "server/pages/account/key_list_page.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/pages/account/account_page.h"
#include "server/pages/account/change.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <string.h>

static const char letters[MOST_KEYS_HELD + 1] = "abcdefghijklmnoprstu"; /* q goes back. */

static void describe(const struct session *session, const struct stored_key *key, char text[static ENTRY_TEXT_SIZE])
{
    static const char *const origins[ORIGIN_COUNT] = {
        [ORIGIN_UNKNOWN] = "First key",      [ORIGIN_TERMINAL] = "Terminal",   [ORIGIN_BROWSER] = "Browser",
        [ORIGIN_CLIENT] = "rogue or MEGA65", [ORIGIN_CARRIED] = "To carry",    [ORIGIN_OPERATOR] = "From the operator",
        [ORIGIN_SSH_KEY] = "SSH key",        [ORIGIN_UNIX_USER] = "Unix user", [ORIGIN_BOT] = "A bot",
    };
    bool is_own = key == authority_key(&session->player->account, &session->visit->proof);

    text_append(text, ENTRY_TEXT_SIZE, "%s, made %s", origins[key->origin], CLOCK_DATE(key->created));
    if (key->used)
        text_append(text, ENTRY_TEXT_SIZE, ", used %s", CLOCK_DATE(key->used));
    text_append(text, ENTRY_TEXT_SIZE, "%s%s", key->exposed ? ", exposed" : "", is_own ? " (this one)" : "");
}

static void revoke_with_children(const struct change *change, struct database *database, const struct stored_key *key)
{
    keys_revoke(database, change->player, key->hash, change->now);
    keys_revoke_children(database, change->player, key->hash, change->proof.key, change->now);
}

static const char *revoke_chosen(struct change *change, struct database *database)
{
    revoke_with_children(change, database, &change->key);
    return NULL;
}

static void on_revoked(struct session *session, struct change *change)
{
    change->back(session);
    session_notice(session, "That key no longer works.");
}

static enum act act_of_revoking(const struct stored_key *key)
{
    return key->by_password ? ACT_REVOKE_PASSWORDS_KEY : ACT_REVOKE_KEY;
}

static void take_revocation(struct session *session, const struct answer *answer)
{
    static const struct change_type passwords = {ACT_REVOKE_PASSWORDS_KEY, revoke_chosen, on_revoked, NULL},
                                    other = {ACT_REVOKE_KEY, revoke_chosen, on_revoked, NULL};
    const struct stored_key *key = &session->visit->chosen_key;
    struct change *change = change_new(session, key->by_password ? &passwords : &other, answer->back);

    change->key = *key;
    change_submit(change);
}

static void explain_revocation(const struct session *session, char text[static ENTRY_TEXT_SIZE])
{
    describe(session, &session->visit->chosen_key, text);
    text_append(text, ENTRY_TEXT_SIZE,
                ". It will stop working, with any SSH key that came in by it. Whoever is using it will be logged out.");
}

static void ask_to_revoke(struct session *session)
{
    static const struct question question = {
        "Revoke a key", NULL, "Revoke it?", PROMPT_CHOICE, .take = take_revocation, .explain = explain_revocation};

    question_ask(session, &question, key_list_page_show);
}

/* The page keeps the list that it first showed, so that a letter cannot come to mean another key. */
static void draw(struct session *session, struct view *view)
{
    const struct key_list *listed = session->page_data;

    menu_title(view, "Your keys: choose one to revoke it");
    for (int i = 0; i < listed->count; i++) {
        const struct stored_key *key = keys_find(&session->player->account.keys, listed->all[i].hash);
        char text[ENTRY_TEXT_SIZE] = "";

        if (!key)
            continue;
        describe(session, key, text);
        entries_add(&view->entries, letters[i], text);
    }
    menu_finish(view);
}

static void take_key(struct session *session, int pressed)
{
    const struct key_list *listed = session->page_data;
    const char *letter = memchr(letters, menu_letter(pressed), (size_t)listed->count);
    const struct account *account = &session->player->account;
    const struct stored_key *key = letter ? keys_find(&account->keys, listed->all[letter - letters].hash) : NULL;

    if (menu_is_back(pressed)) {
        account_page_show(session);
    } else if (key && key == authority_key(account, &session->visit->proof)) {
        session_notice(session, "You are using that key. To be rid of it, replace your keys, or log out.");
    } else if (key) {
        session->visit->chosen_key = *key;
        change_authorize(session, act_of_revoking(key), ask_to_revoke, key_list_page_show);
    }
}

void key_list_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};
    struct key_list *listed = session_go(session, &page, sizeof *listed);

    *listed = session->player->account.keys;
}

static void draw_carried_key(struct session *session, struct view *view)
{
    menu_title(view, "A key to carry");
    entries_addf(&view->entries, ENTRY_HEADING, "Play key: %s", (const char *)session->page_data);
    menu_paragraph(view, "Write it down: it is not shown again. Type it on a telnet terminal or a MEGA65. "
                         "If it is overheard there, your other keys are still safe.");
    menu_await_return(view);
}

static void take_carried_key(struct session *session, int pressed)
{
    if (pressed == KEY_ENTER)
        account_page_show(session);
}

static const char *add_key(struct change *change, struct database *database)
{
    return change_add_key(change, database, false);
}

static void on_carried_key_made(struct session *session, struct change *change)
{
    static const struct page page = {.draw = draw_carried_key, .key = take_carried_key};

    memcpy(session_go(session, &page, PLAY_KEY_SIZE), change->play_key, PLAY_KEY_SIZE);
}

void key_list_page_make_key(struct session *session)
{
    static const struct change_type type = {ACT_ADD_KEY, add_key, on_carried_key_made, NULL};
    struct change *change;

    if (!change_store_player(session))
        return;
    change = change_new(session, &type, account_page_show);
    change->key.origin = ORIGIN_CARRIED;
    change->key.used = 0;
    change_submit(change);
}

/* Replacing takes two steps, so that the player has the new key before any old one stops working. */

static const char *revoke_others(struct change *change, struct database *database)
{
    const struct key_list *keys = &change->account.keys;

    for (const struct stored_key *key = keys->all; key < keys->all + keys->count; key++) {
        bool is_this_client = memcmp(key->hash, change->identity.hash, KEY_HASH_SIZE) == 0;

        if (!is_this_client && key != authority_key(&change->account, &change->proof))
            keys_revoke(database, change->player, key->hash, change->now);
    }
    return NULL;
}

static void on_others_revoked(struct session *session, struct change *change)
{
    session_end_others(session, "Your play key has been replaced.");
    change->back(session);
    session_notice(session, "This is your new play key. The old ones no longer work.");
}

static void take_replacement(struct session *session, const struct answer *answer)
{
    static const struct change_type type = {ACT_REVOKE_KEY, revoke_others, on_others_revoked, NULL};
    struct change *change = change_new(session, &type, answer->back);

    change->identity = session->visit->identity.key;
    change_submit(change);
}

static void explain_replacement(const struct session *session, char text[static ENTRY_TEXT_SIZE])
{
    text_append(text, ENTRY_TEXT_SIZE,
                "%s is a new key of yours: write it down. It can now replace all your other keys. "
                "They will stop working, and whoever is using one will be logged out.",
                session->visit->play_key);
}

static void on_replacement_made(struct session *session, struct change *change)
{
    static const struct question question = {"Replace your play keys", NULL,
                                             "Replace them?",          PROMPT_CHOICE,
                                             .take = take_replacement, .explain = explain_replacement};

    visit_take_play_key(session, change->play_key);
    question_ask(session, &question, change->back);
}

void key_list_page_replace_keys(struct session *session)
{
    static const struct change_type type = {ACT_REVOKE_KEY, add_key, on_replacement_made, NULL};

    change_submit(change_new(session, &type, account_page_show));
}
