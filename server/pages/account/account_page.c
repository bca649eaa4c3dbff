#include "server/pages/account/account_page.h"

#include "protocol/text.h"
#include "scores/deletion.h"
#include "server/base/clock.h"
#include "server/pages/account/change.h"
#include "server/pages/account/directions.h"
#include "server/pages/account/key_list_page.h"
#include "server/pages/account/login.h"
#include "server/pages/account/login_page.h"
#include "server/pages/account/password_page.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/moderation.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/players/reserved_names.h"
#include <time.h>

static const char name_is_key[] = "That looks like a play key, and anyone can see a name. Choose another.";

static const char *store_name(struct change *change, struct database *database)
{
    uint8_t hash[KEY_HASH_SIZE];

    if (play_key_hash(change->text, hash) && keys_owner(database, hash).player)
        return name_is_key;
    return accounts_set_name(database, change->player, change->text) ? NULL : "Someone else has that name.";
}

static void on_name_stored(struct session *session, struct change *change)
{
    player_take_name(session->player, change->text);
    if (session->client.private)
        session_notice(session, "You are now %s.", change->text);
    else
        session_notice(session, "You are now %s. To add a password, bring your key to %s", change->text,
                       ENCRYPTED_LINK(session));
    if (!session->ended)
        change->back(session);
}

static void ask_again(struct session *session)
{
    (void)session;
}

static void take_name(struct session *session, const struct answer *answer)
{
    static const struct change_type type = {ACT_NAME, store_name, on_name_stored, ask_again};
    const char *fault = accounts_name_fault(answer->text);
    struct change *change;

    if (play_key_is_written_out(answer->text))
        fault = name_is_key;
    else if (!fault && reserved_names_include(answer->text))
        fault = "That name is reserved: it could pass for the server's own.";
    else if (!fault && moderation_forbids(session, answer->text))
        fault = FORBIDDEN_WORD_TEXT;
    if (fault) {
        session_notice(session, "%s", fault);
    } else if (change_store_player(session)) {
        change = change_new(session, &type, answer->back);
        text_copy(change->text, NAME_SIZE, answer->text);
        change_submit(change);
    }
}

void account_page_claim_name(struct session *session, destination *back)
{
    static const struct question question = {
        "Your name",       "It goes on the scoreboard, with the scores that you have already. Anyone can see it.",
        "Name:",           PROMPT_TEXT,
        .take = take_name, .on_edit = login_note_typed};

    question_ask(session, &question, back);
}

static void ask_for_name(struct session *session)
{
    account_page_claim_name(session, account_page_show);
}

static const char *store_deletion(struct change *change, struct database *database)
{
    deletion_begin(database, change->player, DELETION_TAKES_RECORDINGS);
    return NULL;
}

static void on_deleted(struct session *session, struct change *change)
{
    (void)change;
    session_end_others(session, "This account has been deleted.");
    login_page_start_afresh(session, "Your account is deleted.");
}

static void on_not_deleted(struct session *session)
{
    session->player->deleted = session->player->account.keys.count == 0; /* Unless another has done it. */
    account_page_show(session);
}

static void delete_account(struct session *session, const struct answer *answer)
{
    static const struct change_type type = {ACT_DELETE, store_deletion, on_deleted, on_not_deleted};

    if (change_judge(session, ACT_DELETE) == ALLOWED) {
        session->player->deleted = true; /* From now, so that no one logs in meanwhile. */
        session_end_others(session, "This account is being deleted.");
    }
    change_submit(change_new(session, &type, answer->back));
}

static void ask_to_delete(struct session *session)
{
    static const struct question question = {
        "Delete your account",
        "Your name, your unfinished games and your replays go for good. Your scores stay, as nobody's.", "Delete it?",
        PROMPT_CHOICE, .take = delete_account};

    question_ask(session, &question, account_page_show);
}

/* What this session cannot do, and where it can be done. */
static void explain_limits(const struct session *session, struct view *view)
{
    const struct account *account = &session->player->account;

    if (authority_is_on_probation(account, time(NULL)))
        menu_paragraph(view,
                       "A password was added on %s, and is on probation until %s. Until then an older key can cancel "
                       "it, and neither those keys nor the name can change.",
                       CLOCK_DATE(account->probation), CLOCK_DATE(account->probation + PROBATION_SECONDS));
    else if (change_judge(session, ACT_DELETE) == NEEDS_OPERATOR)
        menu_paragraph(view, "To delete this account, contact %s.", directions_to_operator(session));
    if (!session->client.private)
        menu_paragraph(view,
                       "This link is not encrypted, so it never asks for a password, and can only claim a first name. "
                       "For a password and the rest, bring your key to %s",
                       ENCRYPTED_LINK(session));
    else if (change_judge(session, ACT_SET_PASSWORD) == NEEDS_UNEXPOSED_KEY)
        menu_paragraph(view,
                       "This key has crossed an unencrypted link, so it can play but cannot change the account. "
                       "Use one of yours that has not, or if those are lost, contact %s.",
                       directions_to_operator(session));
    else if (change_judge(session, ACT_ADD_KEY) == NEEDS_UNEXPOSED_KEY)
        menu_paragraph(view, "This key has crossed an unencrypted link, so to change the account, first %s.",
                       account->name[0] ? "add a password" : "claim a name and add a password");
}

static void offer(const struct session *session, struct view *view, enum act act, int letter, const char *text)
{
    if (change_is_offered(session, act))
        entries_add(&view->entries, letter, text);
}

static void draw(struct session *session, struct view *view)
{
    const struct account *account = &session->player->account;
    bool stored = player_is_stored(session->player);

    menu_title(view, "Name and account");
    if (account->name[0])
        menu_paragraph(view, "You are %s.", account->name);
    home_page_remind_of_key(session, view);
    explain_limits(session, view);
    offer(session, view, ACT_CANCEL_PASSWORD, 'c', "Cancel that password");
    offer(session, view, ACT_NAME, 'n', account->name[0] ? "Name: change it" : "Name: claim one");
    if (account->name[0] && stored)
        offer(session, view, ACT_SET_PASSWORD, 'p', account->password[0] ? "Password: change it" : "Password: add one");
    offer(session, view, ACT_ADD_KEY, 'm', "Make a key to carry to telnet or a MEGA65");
    if (stored) {
        offer(session, view, ACT_ADD_KEY, 'k', "Keys: list and revoke them");
        offer(session, view, ACT_REVOKE_KEY, 'r', "Replace your play keys");
        offer(session, view, ACT_DELETE, 'd', "Delete your account");
    }
    if (session->client.private)
        entries_add(&view->entries, 'l', "Log in with a name and password");
    if (login_page_may_log_out(session))
        entries_add(&view->entries, 'x', "Log out");
    menu_finish(view);
}

static void choose(struct session *session, enum act act, destination *next)
{
    if (change_is_offered(session, act))
        change_authorize(session, act, next, account_page_show);
}

static void take_key(struct session *session, int key)
{
    bool stored = player_is_stored(session->player);
    int letter = menu_letter(key);

    if (letter == 'c')
        choose(session, ACT_CANCEL_PASSWORD, password_page_cancel);
    else if (letter == 'n')
        choose(session, ACT_NAME, ask_for_name);
    else if (letter == 'p' && stored && session->player->account.name[0])
        choose(session, ACT_SET_PASSWORD, password_page_show);
    else if (letter == 'm')
        choose(session, ACT_ADD_KEY, key_list_page_make_key);
    else if (letter == 'k' && stored && change_is_offered(session, ACT_ADD_KEY))
        key_list_page_show(session);
    else if (letter == 'r' && stored)
        choose(session, ACT_REVOKE_KEY, key_list_page_replace_keys);
    else if (letter == 'd' && stored)
        choose(session, ACT_DELETE, ask_to_delete);
    else if (letter == 'l' && session->client.private)
        login_page_show(session, account_page_show);
    else if (letter == 'x' && login_page_may_log_out(session))
        login_page_log_out(session, account_page_show);
    else if (menu_is_back(key))
        home_page_show(session);
}

void account_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
