#include "server/pages/account/login_page.h"

#include "protocol/text.h"
#include "server/pages/account/change.h"
#include "server/pages/account/directions.h"
#include "server/pages/account/login.h"
#include "server/pages/account/password.h"
#include "server/pages/home_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"

struct password_login {
    struct session_job job;
    char name[ANSWER_SIZE], password[ANSWER_SIZE];
    struct account account;
};

void login_page_warn_of_probation(struct session *session)
{
    if (change_judge(session, ACT_CANCEL_PASSWORD) == ALLOWED)
        session_notice(session, "A password has been added to your account. If not by you, cancel it: "
                                "a, then c, in the lobby.");
}

static void welcome(struct session *session, enum login_result result)
{
    if (result != LOGIN_DONE)
        return;
    home_page_show(session);
    if (!session_current_notice(session)[0])
        session_notice(session, "Welcome back, %s.", PLAYER_NAME(session->player));
    login_page_warn_of_probation(session);
}

void login_page_try_login_name(struct session *session, const char *name)
{
    login_by_possible_key(session, name, welcome);
}

static void take_key(struct session *session, const struct answer *answer)
{
    uint8_t hash[KEY_HASH_SIZE];

    session_clear_notice(session);
    if (play_key_hash(answer->text, hash) || accounts_name_fault(answer->text))
        login_by_key(session, answer->text, welcome);
    else if (session->client.private)
        session_notice(session, "That looks like a name. A play key is like k7mq-2xfd-9wha. "
                                "For a name and password, press Enter and then l.");
    else
        session_notice(session, "That looks like a name. A play key is like k7mq-2xfd-9wha. Passwords work at %s",
                       ENCRYPTED_LINK(session));
}

void login_page_ask_for_key(struct session *session)
{
    static const struct question question = {"Come back",      "Type the play key that you were given, and Enter.",
                                             "Your key:",      PROMPT_TEXT,
                                             .take = take_key, .on_edit = login_note_typed};

    question_ask(session, &question, home_page_show);
}

static void on_password_checked(struct session *session, const struct account *account)
{
    session->visit->after_password(session);
    if (account)
        login_by_password(session, account, welcome);
}

static void find_by_name(struct job *job, struct database *database)
{
    struct password_login *login = session_job_data(job);

    accounts_find_by_name(database, login->name, &login->account);
}

static void on_name_found(struct job *job)
{
    struct password_login *login = session_job_data(job);

    if (session_job_confirm(job) && !session_job_session(job)->ended)
        password_check(session_job_session(job), &login->account, login->password, on_password_checked);
}

static void take_password(struct session *session, const struct answer *answer)
{
    struct password_login *login = session_job_new(session, sizeof *login);

    session_clear_notice(session);
    session->visit->after_password = answer->back;
    text_copy(login->name, sizeof login->name, answer->earlier);
    text_copy(login->password, sizeof login->password, answer->text);
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&login->job, find_by_name, on_name_found));
}

static void take_name(struct session *session, const struct answer *answer)
{
    static const struct question question = {"Log in",      "It is not shown as you type.", "Password:",
                                             PROMPT_SECRET, .take = take_password,          .checks_password = true};

    question_follow(session, &question, answer);
}

static void explain_plain_login(const struct session *session, char text[static ENTRY_TEXT_SIZE])
{
    text_append(text, ENTRY_TEXT_SIZE,
                "This link is not encrypted, so it asks for a play key, and never for a password. "
                "Log in with a password, or make a key for this terminal, at %s",
                ENCRYPTED_LINK(session));
}

void login_page_show(struct session *session, destination *back)
{
    static const struct question by_name = {
        "Log in", "For a player who has a name and a password. For a play key, press k in the lobby.",
        "Name:", PROMPT_TEXT, .take = take_name};
    static const struct question by_key = {"Log in",
                                           NULL,
                                           "Your key:",
                                           PROMPT_TEXT,
                                           .take = take_key,
                                           .on_edit = login_note_typed,
                                           .explain = explain_plain_login};

    question_ask(session, session->client.private ? &by_name : &by_key, back);
}

static void on_started_afresh(struct session *session, enum login_result result)
{
    if (result != LOGIN_DONE)
        login_as_visitor(session);
    else if (session->link->give_key && !session->visit->play_key[0])
        session->link->give_key(session, ""); /* It is known by its identity, and must not offer the old key. */
    home_page_show(session);
    session_notice(session, "%s", session->visit->farewell);
    session->visit->farewell = NULL;
}

void login_page_start_afresh(struct session *session, const char *notice)
{
    session->visit->farewell = notice;
    if (!session->ended)
        login_by_identity(session, on_started_afresh);
}

bool login_page_may_log_out(const struct session *session)
{
    const struct stored_key *identity = visit_identity_key(session);

    if (!session->link->give_key || !player_is_stored(session->player))
        return false;
    return !identity || authority_may_give_up(&session->player->account, identity);
}

/* The account is read again in between, so that the two cannot each count on the other as the way back in. */
static const char *give_up_keys(struct change *change, struct database *database)
{
    const struct stored_key *key = keys_find(&change->account.keys, change->identity.hash);

    if (key && !authority_may_give_up(&change->account, key))
        return "This is your only way in. Add a password, or make another key, before you log out.";
    if (key)
        keys_revoke(database, change->player, key->hash, change->now);
    accounts_find_by_id(database, change->player, &change->account);
    key = authority_key(&change->account, &change->proof);
    if (key && authority_may_give_up(&change->account, key))
        keys_revoke(database, change->player, key->hash, change->now);
    return NULL;
}

static void on_logged_out(struct session *session, struct change *change)
{
    login_page_start_afresh(session, authority_key(&change->account, &change->proof)
                                         ? "You are logged out. The key that you were using still works."
                                         : "You are logged out.");
}

static void log_out(struct session *session, const struct answer *answer)
{
    static const struct change_type type = {ACT_PLAY, give_up_keys, on_logged_out, NULL};
    struct change *change = change_new(session, &type, answer->back);

    change->identity = session->visit->identity.key;
    change_submit(change);
}

static void explain_logout(const struct session *session, char text[static ENTRY_TEXT_SIZE])
{
    const struct account *account = &session->player->account;
    const struct stored_key *key = authority_key(account, &session->visit->proof);

    if (key && !authority_may_give_up(account, key))
        text_copy(text, ENTRY_TEXT_SIZE,
                  "Your play key will go on working. You need it to come back, so be sure "
                  "that you have it written down.");
    else
        text_append(text, ENTRY_TEXT_SIZE, "The key that you are using will be revoked, wherever it is kept. %s",
                    account->password[0] ? "Your name and password bring you back."
                                         : "You have no password, so be sure that you hold one of your other keys.");
}

void login_page_log_out(struct session *session, destination *back)
{
    static const struct question question = {
        "Log out", NULL, "Log out?", PROMPT_CHOICE, .take = log_out, .explain = explain_logout};

    question_ask(session, &question, back);
}
