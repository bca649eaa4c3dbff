#include "server/pages/account/login.h"

#include "protocol/text.h"
#include "server/net/address.h"
#include "server/pages/account/account_page.h"
#include "server/pages/account/password.h"
#include "server/pages/home_page.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/session.h"
#include "server/session/session_job.h"
#include <pwd.h>
#include <sodium.h>
#include <string.h>

struct search {
    struct session_job session_job;
    void (*done)(struct session *, enum login_result);
    uint8_t hash[KEY_HASH_SIZE];
    char typed_key[PLAY_KEY_SIZE]; /* For a client that keeps keys, if the player typed it. */
    struct account newcomer;       /* What a local user becomes, if they are not found. */
    bool found;
    struct account account;
};

struct password_login {
    struct session_job session_job;
    char name[ANSWER_SIZE], password[ANSWER_SIZE];
    struct account account;
};

static void become_visitor(struct session *session, struct account account)
{
    char play_key[PLAY_KEY_SIZE];

    play_key_make(play_key, account.key_hash);
    account.key_exposed = !session->private;
    session_set_player(session, player_new_visitor(session->server->players, &account, session->address));
    memcpy(session->play_key, play_key, sizeof play_key);
    session->proven = true;
    if (session->link->give_key)
        session->link->give_key(session);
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
    session_set_player(session, player);
    session->proven = proven;
    return LOGIN_DONE;
}

/* It may have been read from the disk just before it changed: a player who is in memory knows better. */
static struct player *hold_current(struct session *session, const struct account *account)
{
    struct player *player = player_from_account(session->server->players, account);

    if (!player->deleted && memcmp(player->account.key_hash, account->key_hash, KEY_HASH_SIZE) == 0 &&
        strcmp(player->account.password, account->password) == 0)
        return player;
    player_release(player);
    return NULL;
}

/* A guest of the last second is only in the journal so far. */
static void start_search(struct search *login, void (*query)(struct session_job *, struct database *),
                         void (*done)(struct session_job *))
{
    session_job_store(&login->session_job,
                      db_writer_is_failing(login->session_job.session->server->db_writer) ? TASK_READ : TASK_WRITE,
                      query, done);
}

/* While the disk is failing, the newest players are not on it. */
static bool is_surely_unknown(struct session_job *session_job)
{
    session_job->succeeded &= session_job->task.kind == TASK_WRITE;
    return session_job_confirm(session_job);
}

/* Whatever comes of it, a whole key that has crossed an unencrypted link has been seen. */
static bool hash_typed_key(struct session *session, const char *typed, uint8_t hash[static KEY_HASH_SIZE])
{
    if (!play_key_hash(typed, hash))
        return false;
    if (!session->private)
        players_expose_key(session->server->players, hash);
    return true;
}

static void on_key_edited(struct session *session, const char *typed)
{
    hash_typed_key(session, typed, (uint8_t[KEY_HASH_SIZE]){0});
}

static void find_by_key(struct session_job *session_job, struct database *database)
{
    struct search *login = CONTAINER_OF(session_job, struct search, session_job);

    login->found = accounts_find_by_key(database, login->hash, &login->account);
}

static void on_key_found(struct session_job *session_job)
{
    struct search *login = CONTAINER_OF(session_job, struct search, session_job);
    struct session *session = session_job->session;
    struct player *player = login->found ? hold_current(session, &login->account) : NULL;
    enum login_result result = player ? LOGIN_DONE : is_surely_unknown(session_job) ? LOGIN_UNKNOWN : LOGIN_REFUSED;

    if (player) {
        player->account.key_exposed |= !session->private;
        result = log_in(session, player, false);
    } else if (result == LOGIN_UNKNOWN) {
        address_spend(session->address, ALLOW_GUESS, 1);
        session_notice(session, "That play key is not known here. A key lasts only once it has taken a turn.");
    }
    if (result == LOGIN_DONE && login->typed_key[0]) {
        memcpy(session->play_key, login->typed_key, PLAY_KEY_SIZE);
        session->link->give_key(session);
        sodium_memzero(session->play_key, PLAY_KEY_SIZE);
    }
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

/* Looking up a user can take as long as a network does, but it happens once for each. */
static void find_by_uid(struct session_job *session_job, struct database *database)
{
    struct search *login = CONTAINER_OF(session_job, struct search, session_job);
    struct passwd entry, *user = NULL;
    char strings[4096];

    if ((login->found = accounts_find_by_uid(database, login->newcomer.uid, &login->account)))
        return;
    getpwuid_r(login->newcomer.uid, &entry, strings, sizeof strings, &user);
    if (user && !accounts_name_fault(user->pw_name) && !accounts_find_by_name(database, user->pw_name, &login->account))
        text_copy(login->newcomer.name, NAME_SIZE, user->pw_name);
}

/* The same user, on another terminal, may not be stored yet. */
static struct player *hold_local(struct session *session)
{
    struct player *player = players_find_local(session->server->players, session->peer.uid);

    return player ? player_hold(player) : NULL;
}

static void on_uid_found(struct session_job *session_job)
{
    struct search *login = CONTAINER_OF(session_job, struct search, session_job);
    struct session *session = session_job->session;
    struct player *player = login->found ? hold_current(session, &login->account) : hold_local(session);
    enum login_result result = LOGIN_DONE;

    if (player) {
        result = log_in(session, player, true);
    } else if (is_surely_unknown(session_job)) {
        become_visitor(session, login->newcomer);
    } else {
        result = LOGIN_REFUSED;
    }
    if (!session->ended)
        login->done(session, result);
}

void login_by_uid(struct session *session, void (*done)(struct session *, enum login_result))
{
    struct search *login = session_job_new(session, sizeof *login);

    login->done = done;
    login->newcomer = (struct account){.is_local = true, .uid = session->peer.uid};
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

static void find_by_name(struct session_job *session_job, struct database *database)
{
    struct password_login *login = CONTAINER_OF(session_job, struct password_login, session_job);

    accounts_find_by_name(database, login->name, &login->account);
}

static void on_name_found(struct session_job *session_job)
{
    struct password_login *login = CONTAINER_OF(session_job, struct password_login, session_job);

    if (session_job_confirm(session_job) && !session_job->session->ended)
        password_check(session_job->session, &login->account, login->password, on_password_checked);
}

static void take_password(struct session *session, const struct answer *answer)
{
    struct password_login *login = session_job_new(session, sizeof *login);

    text_copy(login->name, sizeof login->name, answer->earlier);
    text_copy(login->password, sizeof login->password, answer->text);
    session_job_store(&login->session_job, TASK_READ, find_by_name, on_name_found);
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
