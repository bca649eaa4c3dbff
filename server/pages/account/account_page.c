#include "server/pages/account/account_page.h"

#include "protocol/text.h"
#include "scores/deletion.h"
#include "server/net/address.h"
#include "server/pages/account/login.h"
#include "server/pages/account/password.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <string.h>

struct change {
    struct session_job job;
    destination *back;
    struct account account; /* As it is to be. */
    char play_key[PLAY_KEY_SIZE];
    bool refused;
};

static struct change *begin_change(struct session *session, destination *back)
{
    struct change *change = session_job_new(session, sizeof *change);

    change->account = session->player->account;
    change->back = back;
    return change;
}

static void store_name(struct job *job, struct database *database)
{
    struct change *change = session_job_data(job);

    change->refused = !accounts_set_name(database, change->account.id, change->account.name);
}

static void on_name_stored(struct job *job)
{
    struct change *change = session_job_data(job);
    struct session *session = session_job_session(job);

    if (!session_job_confirm(job))
        return;
    if (change->refused) {
        session_notice(session, "Someone else has the name %s.", change->account.name);
        return;
    }
    player_take_name(session->player, change->account.name);
    session_notice(session, "You are now %s.", change->account.name);
    if (!session->ended)
        change->back(session);
}

static void take_name(struct session *session, const struct answer *answer)
{
    const char *fault = accounts_name_fault(answer->text);
    struct player *player = session->player;
    int wait = player_is_stored(player) ? 0 : address_wait_seconds(session->client.address, ALLOW_GUEST);
    struct change *change;

    if (fault) {
        session_notice(session, "%s", fault);
    } else if (wait > 0) {
        session_notice(session, "Too many new players have come from your address. Wait %d seconds.", wait);
    } else if (!db_writer_has_room(lobby_of(session)->storage->writer)) {
        session_notice(session, "The server's disk is not keeping up. Please try later.");
    } else if (player->account.name[0] &&
               !visit_is_trusted(session)) { /* Another connection has named them meanwhile. */
        answer->back(session);
    } else {
        player_store(player);
        change = begin_change(session, answer->back);
        text_copy(change->account.name, NAME_SIZE, answer->text);
        db_writer_submit(lobby_of(session)->storage->writer,
                         session_job_begin(&change->job, store_name, on_name_stored));
    }
}

void account_page_claim_name(struct session *session, destination *back)
{
    static const struct question question = {
        "Your name", "It goes on the scoreboard, with the scores that you have already. Anyone can see it.",
        "Name:", PROMPT_TEXT, .take = take_name};

    question_ask(session, &question, back);
}

static void store_key(struct job *job, struct database *database)
{
    const struct account *account = &((struct change *)session_job_data(job))->account;

    accounts_set_key(database, account->id, account->key_hash);
}

static void on_key_stored(struct job *job)
{
    struct change *change = session_job_data(job);
    struct session *session = session_job_session(job);

    if (!session_job_confirm(job))
        return;
    memcpy(session->player->account.key_hash, change->account.key_hash, KEY_HASH_SIZE);
    memcpy(session->visit->play_key, change->play_key, PLAY_KEY_SIZE);
    session->player->account.key_exposed = false;
    session->visit->proven = true;
    session_end_others(session, "Your play key has been replaced. Your game is saved.");
    if (session->link->give_key)
        session->link->give_key(session, change->play_key);
    change->back(session);
    session_notice(session, "This is your new play key. The old one no longer works.");
}

static void replace_key(struct session *session, const struct answer *answer)
{
    struct change *change = begin_change(session, answer->back);

    play_key_make(change->play_key, change->account.key_hash);
    db_writer_submit(lobby_of(session)->storage->writer, session_job_begin(&change->job, store_key, on_key_stored));
}

static void store_deletion(struct job *job, struct database *database)
{
    deletion_begin(database, ((struct change *)session_job_data(job))->account.id, DELETION_KEEPS_RECORDINGS);
}

static void on_deleted(struct job *job)
{
    struct session *session = session_job_session(job);

    session->player->deleted = session_job_confirm(job);
    if (!session->player->deleted)
        return;
    login_as_visitor(session);
    home_page_show(session);
    session_notice(session, "Your account is deleted.");
}

static void delete_account(struct session *session, const struct answer *answer)
{
    session->player->deleted = true; /* From now, so that no one logs in meanwhile. */
    session_end_others(session, "This account is being deleted.");
    db_writer_submit(lobby_of(session)->storage->writer,
                     session_job_begin(&begin_change(session, answer->back)->job, store_deletion, on_deleted));
}

static bool may_change(const struct session *session)
{
    return visit_is_trusted(session) && player_is_stored(session->player);
}

static bool may_name(const struct session *session)
{
    return !session->player->account.name[0] || visit_is_trusted(session);
}

static void draw(struct session *session, struct view *view)
{
    const struct account *account = &session->player->account;
    struct entries *entries = &view->entries;

    menu_title(view, "Name and account");
    if (account->name[0])
        menu_paragraph(view, "You are %s.", account->name);
    home_page_remind_of_key(session, view);
    if (!session->client.private)
        menu_paragraph(view,
                       "This link is not encrypted, so it never asks for a password, and can only claim a first name.");
    else if (!visit_is_trusted(session))
        menu_paragraph(view,
                       "Your play key has crossed an unencrypted link, so it can play but cannot change the account.");
    if (may_name(session))
        entries_add(entries, 'n', account->name[0] ? "Name: change it" : "Name: claim one");
    if (account->name[0] && may_change(session))
        entries_add(entries, 'p', account->password[0] ? "Password: change it" : "Password: add one");
    if (session->client.private)
        entries_add(entries, 'l', "Log in with a name and password");
    if (may_change(session)) {
        entries_add(entries, 'r', "Replace your play key");
        entries_add(entries, 'd', "Delete your account");
    }
    menu_finish(view);
}

static void take_key(struct session *session, int key)
{
    static const struct question replacement = {
        "Replace your play key", "The old one will stop working, and whoever is using it will be logged out.",
        "Replace it?",           PROMPT_CHOICE,
        .take = replace_key,     .needs_trust = true};
    static const struct question deletion = {
        "Delete your account",
        "Your name and your unfinished games go for good. Your finished games stay, as nobody's.",
        "Delete it?",
        PROMPT_CHOICE,
        .take = delete_account,
        .needs_trust = true};
    bool named = session->player->account.name[0];
    int letter = menu_letter(key);

    if (letter == 'n' && may_name(session))
        account_page_claim_name(session, account_page_show);
    else if (letter == 'p' && named && may_change(session))
        password_ask_for_new(session, account_page_show);
    else if (letter == 'l' && session->client.private)
        login_ask_for_password(session);
    else if ((letter == 'r' || letter == 'd') && may_change(session))
        question_ask(session, letter == 'r' ? &replacement : &deletion, account_page_show);
    else if (menu_is_back(key))
        home_page_show(session);
}

void account_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
