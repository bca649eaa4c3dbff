#include "server/lobby/login.h"

#include "protocol/text.h"
#include "server/lobby/account_page.h"
#include "server/lobby/home.h"
#include "server/lobby/password.h"
#include "server/net/address.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/errand.h"
#include "server/session/session.h"
#include <sodium.h>
#include <string.h>

struct key_login {
    struct errand errand;
    void (*done)(struct session *, enum login_result);
    uint8_t hash[KEY_HASH_SIZE];
    bool found;
    struct account account;
};

struct password_login {
    struct errand errand;
    char name[ANSWER_SIZE], password[ANSWER_SIZE];
    struct account account;
};

void login_as_visitor(struct session *session)
{
    struct player *player = player_new_visitor(session->server->players, session->address);

    session_set_player(session, player);
    play_key_make(session->play_key, player->account.key_hash);
    player->account.key_exposed = !session->private;
    session->trusted = session->private;
    if (session->link->give_key)
        session->link->give_key(session);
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

static void find_by_key(struct errand *errand, struct database *database)
{
    struct key_login *login = CONTAINER_OF(errand, struct key_login, errand);

    login->found = accounts_find_by_key(database, login->hash, &login->account);
}

static void on_key_found(struct errand *errand)
{
    struct key_login *login = CONTAINER_OF(errand, struct key_login, errand);
    struct session *session = errand->session;
    struct player *player = login->found ? hold_current(session, &login->account) : NULL;
    enum login_result result = player ? LOGIN_DONE : errand_confirm(errand) ? LOGIN_UNKNOWN : LOGIN_REFUSED;

    if (player) {
        if (!session->private)
            player_expose_key(player);
        session_set_player(session, player);
        session->trusted = !player->account.key_exposed;
    } else if (result == LOGIN_UNKNOWN) {
        address_spend(session->address, ALLOW_GUESS, 1);
        session_notice(session, "That play key is not known here. A key lasts only once it has taken a turn.");
    }
    if (!session->ended)
        login->done(session, result);
}

void login_by_key(struct session *session, const char *key, void (*done)(struct session *, enum login_result))
{
    struct storage *storage = session->server->storage;
    uint8_t hash[KEY_HASH_SIZE];
    struct key_login *login;

    if (!play_key_hash(key, hash)) {
        session_notice(session, "A play key is twelve letters and digits, like k7mq-2xfd-9wha.");
        done(session, LOGIN_UNKNOWN);
    } else if (!password_may_guess(session)) {
        done(session, LOGIN_REFUSED);
    } else {
        login = errand_new(session, sizeof *login);
        login->done = done;
        memcpy(login->hash, hash, sizeof hash);
        /* A guest of the last second is only in the journal so far. */
        errand_store(&login->errand, storage_is_failing(storage) ? TASK_READ : TASK_WRITE, find_by_key, on_key_found);
    }
}

static void welcome(struct session *session, enum login_result result)
{
    if (result != LOGIN_DONE)
        return;
    home_show(session);
    session_notice(session, "Welcome back, %s.", PLAYER_NAME(session->player));
}

static void take_key(struct session *session, const struct answer *answer)
{
    login_by_key(session, answer->text, welcome);
}

void login_ask_for_key(struct session *session)
{
    static const struct question question = {"Come back", "Type the play key that you were given, and Enter.",
                                             "Your key:", PROMPT_TEXT, take_key};

    question_ask(session, &question, home_show);
}

static void on_password_checked(struct session *session, const struct account *account)
{
    struct player *player = account ? hold_current(session, account) : NULL;

    if (!player) {
        account_page_show(session);
        return;
    }
    session_set_player(session, player);
    session->trusted = true;
    welcome(session, LOGIN_DONE);
}

static void find_by_name(struct errand *errand, struct database *database)
{
    struct password_login *login = CONTAINER_OF(errand, struct password_login, errand);

    accounts_find_by_name(database, login->name, &login->account);
}

static void on_name_found(struct errand *errand)
{
    struct password_login *login = CONTAINER_OF(errand, struct password_login, errand);

    if (errand_confirm(errand) && !errand->session->ended)
        password_check(errand->session, &login->account, login->password, on_password_checked);
}

static void take_password(struct session *session, const struct answer *answer)
{
    struct password_login *login = errand_new(session, sizeof *login);

    text_copy(login->name, sizeof login->name, answer->earlier);
    text_copy(login->password, sizeof login->password, answer->text);
    errand_store(&login->errand, TASK_READ, find_by_name, on_name_found);
}

static void take_name(struct session *session, const struct answer *answer)
{
    static const struct question question = {"Log in", "It is not shown as you type.", "Password:", PROMPT_SECRET,
                                             take_password};

    question_follow(session, &question, answer);
}

void login_ask_for_password(struct session *session)
{
    static const struct question question = {"Log in", "For a player who has a name and a password.",
                                             "Name:", PROMPT_TEXT, take_name};

    question_ask(session, &question, account_page_show);
}
