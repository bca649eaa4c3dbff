#include "server/pages/account/login.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/net/address.h"
#include "server/pages/account/change.h"
#include "server/pages/account/directions.h"
#include "server/pages/moderation.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <event2/event.h>
#include <string.h>
#include <time.h>

enum { WRONG_KEY_PAUSE_SECONDS = 2 };

struct search {
    struct session_job job;
    login_callback *done;
    uint8_t hash[KEY_HASH_SIZE];
    char play_key[PLAY_KEY_SIZE]; /* Empty if it is by identity. */
    bool may_be_name;
    struct identity identity;

    struct key_owner owner;
    struct account account; /* The owner's. */
    bool by_bare_uid;       /* It is from format 1, and the identity is yet to be made its key. */
    bool name_is_taken;
};

/* Takes over the hold on the player. `key` is NULL for a login by password. */
static void set_player(struct session *session, struct player *player, const uint8_t *key)
{
    struct visit *visit = session->visit;

    session_set_player(session, player);
    visit->play_key[0] = '\0';
    visit->last_game = (struct last_game){0};
    visit->proof = (struct proof){.private = session->client.private};
    if (key)
        visit_use_key(session, key);
    if (!player_is_stored(player))
        player->came_from = session->client.address;
}

/* The account has the client's identity as a key, or no keys. */
static void become_visitor(struct session *session, struct account *account)
{
    struct stored_key key = {.origin = visit_origin(session), .exposed = !session->client.private};
    bool has_identity = account->keys.count > 0;
    char play_key[PLAY_KEY_SIZE];

    play_key_make(play_key, key.hash);
    set_player(session, player_new_visitor(lobby_of(session)->players, account, &key, &session->client.peer),
               has_identity ? account->keys.all[0].hash : key.hash);
    memcpy(session->visit->play_key, play_key, sizeof play_key);
    if (session->link->give_key)
        session->link->give_key(session, play_key);
}

void login_as_visitor(struct session *session)
{
    become_visitor(session, &(struct account){0});
}

/* Takes over the hold on the player. */
static bool admit(struct session *session, struct player *player, const uint8_t *key)
{
    if (player->account.roles & ACCOUNT_BANNED) {
        session_notice(session, "That player is banned from this server.");
        player_release(player);
        return false;
    }
    set_player(session, player, key);
    if (key)
        player_note_key_used(player, key);
    return true;
}

static void finish(struct session *session, login_callback *done, enum login_result result)
{
    if (!session->ended)
        done(session, result);
}

void login_note_typed(struct session *session, const char *typed)
{
    uint8_t hash[KEY_HASH_SIZE];

    if (!session->client.private && play_key_hash(typed, hash))
        players_expose_key(lobby_of(session)->players, hash);
}

/* Giving a client that has logged in something to come back by. */

static void finish_equipping(struct session *session)
{
    finish(session, session->visit->after_login, LOGIN_DONE);
}

static const char *add_identity_by_key(struct change *change, struct database *database)
{
    change_add_identity(change, database, authority_key(&change->account, &change->proof));
    return NULL;
}

static void on_identity_added(struct session *session, struct change *change)
{
    const struct stored_key *identity = visit_identity_key(session);

    if (identity && !identity->exposed)
        visit_use_key(session, identity->hash);
    change->back(session);
}

/* A local user may be at a friend's account, so is tied only to one that was a user's of the same uid or name. */
static bool may_add_identity(const struct session *session)
{
    const struct identity *identity = &session->visit->identity;
    const struct account *account = &session->player->account;

    if (!player_is_stored(session->player))
        return false;
    if (identity->key.origin != ORIGIN_UNIX_USER)
        return identity->key.origin == ORIGIN_SSH_KEY;
    return account->is_local &&
           (account->uid == identity->uid || (identity->name[0] && strcmp(account->name, identity->name) == 0));
}

static void equip_after_key(struct session *session, login_callback *done)
{
    static const struct change_type type = {ACT_PLAY, add_identity_by_key, on_identity_added, NULL};
    struct change *change;

    /* A visitor's key is kept with no room for an SSH key, so one who brings both becomes a guest. */
    if (session->visit->identity.key.origin == ORIGIN_SSH_KEY && !player_is_stored(session->player))
        change_store_player(session);
    if (!may_add_identity(session)) {
        finish(session, done, LOGIN_DONE);
        return;
    }
    session->visit->after_login = done;
    change = change_new(session, &type, finish_equipping);
    change->identity = session->visit->identity.key;
    change_submit(change);
}

static void on_key_added(struct session *session, struct change *change)
{
    change_hand_over(session, change);
    change->back(session);
}

void login_by_password(struct session *session, const struct account *account, login_callback *done)
{
    static const struct change_type type = {ACT_ADD_KEY, change_equip_client, on_key_added, NULL};
    struct player *player = player_from_account(lobby_of(session)->players, account);
    struct change *change;

    if (player->deleted || strcmp(player->account.password, account->password) != 0) {
        player_release(player);
        session_notice(session, "That password has just been changed.");
        done(session, LOGIN_UNKNOWN);
        return;
    }
    if (!admit(session, player, NULL)) {
        done(session, LOGIN_REFUSED);
        return;
    }
    visit_note_password(session, account->password);
    if (!session->link->give_key) {
        done(session, LOGIN_DONE);
        return;
    }
    session->visit->after_login = done;
    change = change_new(session, &type, finish_equipping);
    if (may_add_identity(session))
        change->identity = session->visit->identity.key;
    change_submit(change);
}

/* Finding whose a key is. */

static void find_owner(struct job *job, struct database *database)
{
    struct search *search = session_job_data(job);

    search->owner = keys_owner(database, search->hash);
    if (search->owner.player && !accounts_find_by_id(database, search->owner.player, &search->account))
        search->owner = (struct key_owner){0};
}

/* A guest of the last second is only in the journal, so the search waits for that to be committed. */
static void start_search(struct search *search, void (*run)(struct job *, struct database *),
                         void (*done)(struct job *))
{
    db_writer_read(lobby_of(search->job.session)->storage->writer, session_job_begin(&search->job, run, done));
}

/* NULL if the key is no one's. The player in memory has the last word, since the search may be out of date. */
static struct player *hold_owner(struct search *search)
{
    struct players *players = lobby_of(search->job.session)->players;
    struct player *player;

    if (!search->job.job.succeeded || !search->owner.player || search->owner.revoked)
        return player_by_first_key(players, search->hash);
    player = player_from_account(players, &search->account);
    if (!player->deleted && keys_find(&player->account.keys, search->hash))
        return player;
    search->owner.revoked = time(NULL);
    player_release(player);
    return NULL;
}

/* While the disk fails, the newest players are not on it, so finding no one is no proof. Says so. */
static bool is_conclusive(struct job *job)
{
    if (job->stale)
        job->succeeded = false;
    return session_job_confirm(job);
}

static void tell_of_revocation(struct session *session, const struct search *search, const char *what)
{
    session_notice(session, "%s for %s was revoked on %s. If not by you, contact %s.", what,
                   accounts_display_name(search->account.id, search->account.name, (char[NAME_SIZE]){0}),
                   CLOCK_DATE(search->owner.revoked), directions_to_operator(session));
}

static void on_paused(struct job *job)
{
    struct search *search = session_job_data(job);

    finish(search->job.session, search->done, LOGIN_UNKNOWN);
}

static void end_pause(evutil_socket_t unused, short what, void *argument)
{
    struct job *job = argument;

    (void)unused, (void)what;
    job->done(job);
}

/* The pause is a job, so hanging up does not shorten it: the connection counts against its address until the end. */
static void answer_wrong_key(struct session *session, struct search *search)
{
    struct job *pause;

    if (address_wait_seconds(session->client.address, ALLOW_WRONG_KEY) == 0) {
        session_notice(session, "That play key is not known here. Check it for a slip, and try again.");
        address_spend(session->client.address, ALLOW_WRONG_KEY, 1);
        finish(session, search->done, LOGIN_UNKNOWN);
        return;
    }
    session_notice(session,
                   "That play key is not known here. Too many wrong tries from your address make that answer slow.");
    pause = session_job_begin(&search->job, NULL, on_paused);
    if (event_base_once(session->sessions->runtime->loop, -1, EV_TIMEOUT, end_pause, pause,
                        &(struct timeval){.tv_sec = WRONG_KEY_PAUSE_SECONDS}) != 0)
        require(NULL);
}

static void enter_by_key(struct session *session, const struct search *search, struct player *player)
{
    bool was_typed = session->player != NULL;

    if (!session->client.private)
        player_expose_key(player, search->hash);
    if (!admit(session, player, search->hash)) {
        finish(session, search->done, LOGIN_REFUSED);
        return;
    }
    if (!player_is_stored(player))
        memcpy(session->visit->play_key, search->play_key, PLAY_KEY_SIZE);
    if (was_typed && session->link->give_key)
        session->link->give_key(session, search->play_key);
    equip_after_key(session, search->done);
}

static void on_key_found(struct job *job)
{
    struct search *search = session_job_data(job);
    struct session *session = search->job.session;
    struct player *player = hold_owner(search);

    if (!player && !is_conclusive(job)) {
        finish(session, search->done, LOGIN_REFUSED);
        return;
    }
    if (!player && !search->owner.player)
        player = player_by_issued_key(lobby_of(session)->players, search->hash);
    if (player) {
        enter_by_key(session, search, player);
    } else if (search->owner.player) {
        tell_of_revocation(session, search, "That play key");
        finish(session, search->done, LOGIN_UNKNOWN);
    } else if (search->may_be_name) {
        finish(session, search->done, LOGIN_UNKNOWN);
    } else {
        answer_wrong_key(session, search);
    }
}

static void look_up_key(struct session *session, const char *text, bool may_be_name, login_callback *done)
{
    uint8_t hash[KEY_HASH_SIZE];
    struct search *search;

    if (!play_key_hash(text, hash)) {
        if (!may_be_name)
            session_notice(session, "A play key is twelve letters and digits, like k7mq-2xfd-9wha.");
        done(session, LOGIN_UNKNOWN);
        return;
    }
    login_note_typed(session, text);
    search = session_job_new(session, sizeof *search);
    search->done = done;
    search->may_be_name = may_be_name;
    memcpy(search->hash, hash, sizeof hash);
    play_key_tidy(text, search->play_key);
    start_search(search, find_owner, on_key_found);
}

void login_by_key(struct session *session, const char *key, login_callback *done)
{
    look_up_key(session, key, false, done);
}

void login_by_possible_key(struct session *session, const char *text, login_callback *done)
{
    look_up_key(session, text, !play_key_is_written_out(text), done);
}

/* Identities. */

static void find_identity(struct job *job, struct database *database)
{
    struct search *search = session_job_data(job);
    const struct identity *identity = &search->identity;
    struct account other;

    find_owner(job, database);
    if (identity->key.origin != ORIGIN_UNIX_USER)
        return;
    search->name_is_taken = accounts_find_by_name(database, identity->name, &other);
    if (!search->owner.player && accounts_find_by_bare_uid(database, identity->uid, &search->account))
        search->by_bare_uid = identity_predates(identity, &search->account);
}

static void tell_of_revoked_identity(struct session *session, const struct search *search)
{
    tell_of_revocation(session, search,
                       search->identity.key.origin == ORIGIN_UNIX_USER ? "Your Unix user's key" : "Your SSH key");
}

static void become_known_visitor(struct session *session, const struct search *search)
{
    const struct identity *identity = &search->identity;
    struct account account = {
        .is_local = identity->key.origin == ORIGIN_UNIX_USER, .uid = identity->uid, .keys = {1, {identity->key}}};

    if (!search->name_is_taken && !moderation_forbids(session, identity->name))
        text_copy(account.name, sizeof account.name, identity->name);
    become_visitor(session, &account);
    if (search->owner.player)
        tell_of_revoked_identity(session, search);
    else if (search->account.id)
        session_notice(session, "A player here once had your uid. If that was you, press k and type your play key.");
}

static void settle_uid(struct job *job, struct database *database)
{
    struct search *search = session_job_data(job);
    struct stored_key key = search->identity.key;
    struct account account;

    key.created = key.used = time(NULL);
    if (accounts_find_by_id(database, search->account.id, &account) && identity_predates(&search->identity, &account))
        keys_add(database, account.id, &key, NULL);
    find_owner(job, database);
}

static void on_identity_found(struct job *job);

static void on_uid_settled(struct job *job)
{
    struct search *search = session_job_data(job);
    struct player *player = players_find(lobby_of(search->job.session)->players, search->owner.player);

    if (player && job->succeeded)
        player_update_credentials(player, &search->account);
    search->by_bare_uid = false;
    on_identity_found(job);
}

static void on_identity_found(struct job *job)
{
    struct search *search = session_job_data(job);
    struct session *session = search->job.session;
    struct player *player = hold_owner(search);

    if (player) {
        bool admitted = admit(session, player, search->hash), is_visitor = admitted && !player_is_stored(player);

        /* A bot of this user's that has only looked on must not decide what the user is. */
        if (is_visitor && !session->visit->is_bot)
            player->account.roles &= ~ACCOUNT_BOT;
        /* The first to be told may have been a forgotten window that reconnected by itself. */
        if (is_visitor && search->owner.player)
            tell_of_revoked_identity(session, search);
        finish(session, search->done, admitted ? LOGIN_DONE : LOGIN_REFUSED);
    } else if (!is_conclusive(job)) {
        finish(session, search->done, LOGIN_REFUSED);
    } else if (search->by_bare_uid) {
        db_writer_submit(lobby_of(session)->storage->writer,
                         session_job_begin(&search->job, settle_uid, on_uid_settled));
    } else {
        become_known_visitor(session, search);
        finish(session, search->done, LOGIN_DONE);
    }
}

static void search_for_identity(struct search *search)
{
    search->job.session->visit->identity = search->identity;
    memcpy(search->hash, search->identity.key.hash, KEY_HASH_SIZE);
    start_search(search, find_identity, on_identity_found);
}

static void read_user(struct job *job, struct database *unused)
{
    struct search *search = session_job_data(job);

    (void)unused;
    job->succeeded = identity_of_user(search->identity.uid, &search->identity);
}

static void on_user_read(struct job *job)
{
    struct search *search = session_job_data(job);

    if (job->succeeded) {
        search_for_identity(search);
        return;
    }
    session_notice(search->job.session, "This machine cannot say who its users are just now. Please try later.");
    finish(search->job.session, search->done, LOGIN_REFUSED);
}

void login_by_identity(struct session *session, login_callback *done)
{
    struct search *search;

    if (!session->client.peer.local && !key_is_identity(&session->visit->identity.key)) {
        login_as_visitor(session);
        done(session, LOGIN_DONE);
        return;
    }
    search = session_job_new(session, sizeof *search);
    search->done = done;
    search->identity = session->visit->identity;
    search->identity.uid = session->client.peer.uid;
    if (session->client.peer.local)
        worker_submit(lobby_of(session)->file_readers, session_job_begin(&search->job, read_user, on_user_read));
    else
        search_for_identity(search);
}
