#include "server/pages/account/login.h"

#include "protocol/text.h"
#include "server/net/address.h"
#include "server/pages/account/account_page.h"
#include "server/pages/account/password.h"
#include "server/pages/home_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <pwd.h>
#include <sodium.h>
#include <string.h>

struct search {
    struct session_job job;
    void (*done)(struct session *, enum login_result);
    uint8_t hash[KEY_HASH_SIZE];
    char typed_key[PLAY_KEY_SIZE]; /* For a client that keeps keys, if the player typed it. */
    struct account newcomer;       /* What a local user becomes, if they are not found. */
    bool found;
    struct account account;
};

struct password_login {
    struct session_job job;
    char name[ANSWER_SIZE], password[ANSWER_SIZE];
    struct account account;
};

/* Takes over the hold on the player. */
static void set_player(struct session *session, struct player *player, bool proven)
{
    session_set_player(session, player);
    session->visit->play_key[0] = '\0';
    session->visit->proven = proven;
    session->visit->last_game = (struct last_game){0};
}

static void become_visitor(struct session *session, struct account account)
{
    char play_key[PLAY_KEY_SIZE];

    play_key_make(play_key, account.key_hash);
    account.key_exposed = !session->client.private;
    set_player(session, player_new_visitor(lobby_of(session)->players, &account, session->client.address), true);
    memcpy(session->visit->play_key, play_key, sizeof play_key);
    if (session->link->give_key)
        session->link->give_key(session, play_key);
}

void login_as_visitor(struct session *session)
{
    become_visitor(session, (struct account){0});
}

/* Takes over the hold on the player. */
static enum login_result log_in(struct session *session, struct player *player, bool proven)
{
    if (player->account.roles & ACCOUNT_BANNED) {
        session_notice(session, "That player is banned from this server.");
        player_release(player);
        return LOGIN_REFUSED;
    }
    set_player(session, player, proven);
    return LOGIN_DONE;
}

/* NULL if the key or the password has changed since the account was read. */
static struct player *hold_current(struct session *session, const struct account *account)
{
    struct player *player = player_from_account(lobby_of(session)->players, account);

    if (!player->deleted && memcmp(player->account.key_hash, account->key_hash, KEY_HASH_SIZE) == 0 &&
        strcmp(player->account.password, account->password) == 0)
        return player;
    player_release(player);
    return NULL;
}

/* A guest of the last second is only in the journal, so the search waits for that to be committed. */
static void start_search(struct search *login, void (*run)(struct job *, struct database *), void (*done)(struct job *))
{
    db_writer_read(lobby_of(login->job.session)->storage->writer, session_job_begin(&login->job, run, done));
}

/* For a search that found no one. While the disk fails, the newest players are not on it: that is no proof. */
static enum login_result judge_not_found(struct job *job)
{
    if (job->stale)
        job->succeeded = false;
    return session_job_confirm(job) ? LOGIN_UNKNOWN : LOGIN_REFUSED;
}

/* Whatever comes of it, a whole key that has crossed an unencrypted link has been seen. */
static bool hash_typed_key(struct session *session, const char *typed, uint8_t hash[static KEY_HASH_SIZE])
{
    if (!play_key_hash(typed, hash))
        return false;
    if (!session->client.private)
        players_expose_key(lobby_of(session)->players, hash);
    return true;
}

static void on_key_edited(struct session *session, const char *typed)
{
    hash_typed_key(session, typed, (uint8_t[KEY_HASH_SIZE]){0});
}

static void find_by_key(struct job *job, struct database *database)
{
    struct search *login = session_job_data(job);

    login->found = accounts_find_by_key(database, login->hash, &login->account);
}

static void on_key_found(struct job *job)
{
    struct search *login = session_job_data(job);
    struct session *session = session_job_session(job);
    struct player *player = login->found ? hold_current(session, &login->account) : NULL;
    enum login_result result = player ? LOGIN_DONE : judge_not_found(job);

    if (player) {
        player->account.key_exposed |= !session->client.private;
        result = log_in(session, player, false);
    } else if (result == LOGIN_UNKNOWN) {
        address_spend(session->client.address, ALLOW_GUESS, 1);
        session_notice(session, "That play key is not known here. A key lasts only once it has taken a turn.");
    }
    if (result == LOGIN_DONE && login->typed_key[0])
        session->link->give_key(session, login->typed_key);
    if (!session->ended)
        login->done(session, result);
}

void login_by_key(struct session *session, const char *key, void (*done)(struct session *, enum login_result))
{
    uint8_t hash[KEY_HASH_SIZE];
    struct search *login;

    if (!hash_typed_key(session, key, hash)) {
        session_notice(session, "A play key is twelve letters and digits, like k7mq-2xfd-9wha.");
        done(session, LOGIN_UNKNOWN);
    } else if (!password_may_guess(session)) {
        done(session, LOGIN_REFUSED);
    } else {
        login = session_job_new(session, sizeof *login);
        login->done = done;
        memcpy(login->hash, hash, sizeof hash);
        if (session->player && session->link->give_key)
            play_key_tidy(key, login->typed_key);
        start_search(login, find_by_key, on_key_found);
    }
}

/* The same user, on another terminal, may have come in meanwhile, and may not be stored yet. */
static void finish_local_login(struct search *login, struct player *player, enum login_result result)
{
    struct session *session = login->job.session;
    struct player *here = players_find_local(lobby_of(session)->players, login->newcomer.uid);

    if (!player && here)
        player = player_hold(here);
    if (player)
        result = log_in(session, player, true);
    else if (result == LOGIN_UNKNOWN)
        become_visitor(session, login->newcomer);
    if (!session->ended)
        login->done(session, result == LOGIN_REFUSED ? LOGIN_REFUSED : LOGIN_DONE);
}

static void check_user_name(struct job *job, struct database *database)
{
    struct search *login = session_job_data(job);

    login->found = accounts_find_by_name(database, login->newcomer.name, &login->account);
}

static void on_user_name_checked(struct job *job)
{
    struct search *login = session_job_data(job);

    if (login->found || !job->succeeded)
        login->newcomer.name[0] = '\0';
    finish_local_login(login, NULL, LOGIN_UNKNOWN);
}

/* It can take as long as a network does. */
static void read_user_name(struct job *job, struct database *unused)
{
    struct search *login = session_job_data(job);
    struct passwd entry, *user = NULL;
    char strings[4096];

    (void)unused;
    getpwuid_r(login->newcomer.uid, &entry, strings, sizeof strings, &user);
    if (user && !accounts_name_fault(user->pw_name))
        text_copy(login->newcomer.name, NAME_SIZE, user->pw_name);
}

static void on_user_name_read(struct job *job)
{
    db_reader_submit(lobby_of(session_job_session(job))->storage->reader,
                     session_job_begin(session_job_data(job), check_user_name, on_user_name_checked));
}

static void find_by_uid(struct job *job, struct database *database)
{
    struct search *login = session_job_data(job);

    login->found = accounts_find_by_uid(database, login->newcomer.uid, &login->account);
}

static void on_uid_found(struct job *job)
{
    struct search *login = session_job_data(job);
    struct session *session = login->job.session;
    struct player *player = login->found ? hold_current(session, &login->account) : NULL;
    bool is_known = player || players_find_local(lobby_of(session)->players, login->newcomer.uid);

    if (!is_known && judge_not_found(job) == LOGIN_UNKNOWN)
        worker_submit(lobby_of(session)->file_readers,
                      session_job_begin(&login->job, read_user_name, on_user_name_read));
    else
        finish_local_login(login, player, LOGIN_REFUSED);
}

void login_by_uid(struct session *session, void (*done)(struct session *, enum login_result))
{
    struct search *login = session_job_new(session, sizeof *login);

    login->done = done;
    login->newcomer = (struct account){.is_local = true, .uid = session->client.peer.uid};
    start_search(login, find_by_uid, on_uid_found);
}

static void welcome(struct session *session, enum login_result result)
{
    if (result != LOGIN_DONE)
        return;
    home_page_show(session);
    session_notice(session, "Welcome back, %s.", PLAYER_NAME(session->player));
}

static void take_key(struct session *session, const struct answer *answer)
{
    login_by_key(session, answer->text, welcome);
}

void login_ask_for_key(struct session *session)
{
    static const struct question question = {"Come back",      "Type the play key that you were given, and Enter.",
                                             "Your key:",      PROMPT_TEXT,
                                             .take = take_key, .on_edit = on_key_edited};

    question_ask(session, &question, home_page_show);
}

static void on_password_checked(struct session *session, const struct account *account)
{
    struct player *player = account ? hold_current(session, account) : NULL;

    if (player && log_in(session, player, true) == LOGIN_DONE)
        welcome(session, LOGIN_DONE);
    else
        account_page_show(session);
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

    text_copy(login->name, sizeof login->name, answer->earlier);
    text_copy(login->password, sizeof login->password, answer->text);
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&login->job, find_by_name, on_name_found));
}

static void take_name(struct session *session, const struct answer *answer)
{
    static const struct question question = {"Log in", "It is not shown as you type.", "Password:", PROMPT_SECRET,
                                             .take = take_password};

    question_follow(session, &question, answer);
}

void login_ask_for_password(struct session *session)
{
    static const struct question question = {"Log in", "For a player who has a name and a password.",
                                             "Name:", PROMPT_TEXT, .take = take_name};

    question_ask(session, &question, account_page_show);
}
