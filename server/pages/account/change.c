#include "server/pages/account/change.h"

#include "server/net/address.h"
#include "server/pages/account/directions.h"
#include "server/pages/account/password.h"
#include "server/pages/moderation.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <string.h>
#include <time.h>

/* Or whoever overheard one key could fill the account with SSH keys. */
enum { MOST_CHILDREN = 4 };

static void explain(struct session *session, enum verdict verdict)
{
    if (verdict == NEEDS_PASSWORD)
        session_notice(session, "That needs your password. Nothing has changed: please try again.");
    else if (verdict == NEEDS_ENCRYPTION)
        session_notice(session, "That needs an encrypted link: %s", ENCRYPTED_LINK(session));
    else if (verdict == NEEDS_UNEXPOSED_KEY)
        session_notice(session, "That needs a key that has never crossed an unencrypted link.");
    else if (verdict == NEEDS_PROBATION_OVER)
        session_notice(session, "That must wait until your password's probation is over.");
    else if (verdict == NEEDS_OPERATOR)
        session_notice(session, "Your password was added with an exposed key, so for that, contact %s.",
                       directions_to_operator(session));
    else
        session_notice(session, "The account has changed meanwhile, so that was not done.");
}

struct change *change_new(struct session *session, const struct change_type *type, destination *back)
{
    struct change *change = session_job_new(session, sizeof *change);

    change->type = type;
    change->back = back;
    change->proof = session->visit->proof;
    change->now = time(NULL);
    change->player = session->player->account.id;
    change->key = (struct stored_key){.origin = visit_origin(session), .created = change->now, .used = change->now};
    play_key_make(change->play_key, change->key.hash);
    return change;
}

static void commit(struct job *job, struct database *database)
{
    struct change *change = session_job_data(job);

    change->refusal = NULL;
    change->account.id = 0;
    change->verdict = NEEDS_LOGIN;
    if (accounts_find_by_id(database, change->player, &change->account))
        change->verdict = authority_judge(&change->account, &change->proof, change->type->act, change->now);
    if (change->verdict != ALLOWED)
        return;
    change->refusal = change->type->apply(change, database);
    if (!accounts_find_by_id(database, change->player, &change->account))
        change->account = (struct account){0};
}

static bool was_made(struct session *session, struct change *change)
{
    if (!session_job_confirm(&change->job.job))
        return false;
    if (change->verdict != ALLOWED)
        explain(session, change->verdict);
    else if (change->refusal)
        session_notice(session, "%s", change->refusal);
    return change->verdict == ALLOWED && !change->refusal;
}

static void on_committed(struct job *job)
{
    struct change *change = session_job_data(job);
    struct session *session = session_job_session(job);
    struct player *player = player_hold(session->player); /* `made` may log the session in as another. */

    if (job->succeeded && change->account.id == 0)
        player_forget(player);
    if (was_made(session, change)) {
        player_update_credentials(player, &change->account);
        change->type->made(session, change);
        visits_end_revoked(player, "The key that you came in with has been revoked.");
    } else if (change->type->failed) {
        change->type->failed(session);
    } else if (!session->ended) {
        change->back(session);
    }
    player_release(player);
}

void change_submit(struct change *change)
{
    db_writer_submit(lobby_of(change->job.session)->storage->writer,
                     session_job_begin(&change->job, commit, on_committed));
}

/* A key to carry is not used until it gets there. */
static int64_t last_wanted(const struct stored_key *key)
{
    return MAX(key->created, key->used);
}

static bool free_a_place(const struct change *change, struct database *database, bool make_room)
{
    const struct stored_key *stalest = NULL;
    struct key_list keys;

    keys_read(database, change->player, &keys);
    if (keys.count < MOST_KEYS_HELD)
        return true;
    for (const struct stored_key *key = keys.all; make_room && key < keys.all + keys.count; key++)
        if (key->by_password && (!stalest || last_wanted(key) < last_wanted(stalest)))
            stalest = key;
    if (stalest)
        keys_revoke(database, change->player, stalest->hash, change->now);
    return stalest != NULL;
}

const char *change_add_key(struct change *change, struct database *database, bool make_room)
{
    if (!free_a_place(change, database, make_room))
        return "You have as many keys as a player can. Revoke one, on the account page, to make room.";
    change->key.by_password = change->account.password[0] != '\0';
    keys_add(database, change->player, &change->key, NULL);
    return NULL;
}

void change_add_identity(struct change *change, struct database *database, const struct stored_key *parent)
{
    struct stored_key identity = change->identity;
    struct key_owner owner = keys_owner(database, identity.hash);

    if (owner.player && !owner.revoked)
        return;
    if (parent && keys_count_children(database, change->player, parent->hash) >= MOST_CHILDREN)
        return;
    if (!free_a_place(change, database, !parent))
        return;
    identity.exposed = parent && parent->exposed;
    identity.by_password = !parent || parent->by_password;
    identity.created = identity.used = change->now;
    keys_add(database, change->player, &identity, parent ? parent->hash : NULL);
}

const char *change_equip_client(struct change *change, struct database *database)
{
    if (key_is_identity(&change->identity)) {
        struct key_owner owner;

        change_add_identity(change, database, NULL);
        owner = keys_owner(database, change->identity.hash);
        if (owner.player == change->player && !owner.revoked)
            return NULL;
    }
    return change_add_key(change, database, true);
}

void change_hand_over(struct session *session, const struct change *change)
{
    struct visit *visit = session->visit;

    if (keys_find(&change->account.keys, change->key.hash)) {
        visit_take_play_key(session, change->play_key);
        if (session->link->give_key) /* The client keeps it, so there is nothing to write down. */
            visit->play_key[0] = '\0';
    } else if (visit_identity_key(session)) {
        visit_take_play_key(session, ""); /* Or the client would come back by the play key that it had. */
        visit_use_key(session, visit->identity.key.hash);
    } else {
        visit->proof.has_key = false;
    }
}

enum verdict change_judge(const struct session *session, enum act act)
{
    return authority_judge(&session->player->account, &session->visit->proof, act, time(NULL));
}

bool change_is_offered(const struct session *session, enum act act)
{
    enum verdict verdict = change_judge(session, act);

    return verdict == ALLOWED || verdict == NEEDS_PASSWORD;
}

static void on_password_checked(struct session *session, const struct account *account)
{
    if (!account)
        return;
    visit_note_password(session, account->password);
    session->visit->after_password(session);
}

static void take_password(struct session *session, const struct answer *answer)
{
    password_check(session, &session->player->account, answer->text, on_password_checked);
}

void change_authorize(struct session *session, enum act act, destination *next, destination *back)
{
    static const struct question question = {"Your password",       "Changing the account needs it. It is not shown.",
                                             "Your password:",      PROMPT_SECRET,
                                             .take = take_password, .checks_password = true};
    enum verdict verdict = change_judge(session, act);

    if (verdict == ALLOWED) {
        next(session);
    } else if (verdict == NEEDS_PASSWORD) {
        session->visit->after_password = next;
        question_ask(session, &question, back);
    } else {
        explain(session, verdict);
    }
}

bool change_store_player(struct session *session)
{
    int wait = player_is_stored(session->player) ? 0 : address_wait_seconds(session->client.address, ALLOW_GUEST);

    if (moderation_bars_visitor(session)) {
        moderation_explain_bar(session);
        return false;
    }
    if (wait > 0) {
        session_notice(session, "Too many new players have come from your address. Wait %d seconds.", wait);
        return false;
    }
    if (!db_writer_has_room(lobby_of(session)->storage->writer)) {
        session_notice(session, "The server's disk is not keeping up. Please try later.");
        return false;
    }
    player_store(session->player);
    return true;
}
