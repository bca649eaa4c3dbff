#include "server/pages/account/password.h"

#include "protocol/text.h"
#include "server/net/address.h"
#include "server/pages/visit.h"
#include "server/players/hash_queue.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <sodium.h>
#include <string.h>

struct hashing {
    struct session_job job;
    char typed[ANSWER_SIZE];
    struct account account;
    struct player *player; /* Held during a check, or NULL if there is no such account. */
    void (*checked)(struct session *, const struct account *);
    void (*hashed)(struct session *, const char *);
};

/* Says how long to wait, if not. */
static bool may_guess(struct session *session)
{
    int wait = address_wait_seconds(session->client.address, ALLOW_GUESS);

    if (wait > 0)
        session_notice(session, "Too many wrong tries from your address. Wait %d seconds.", wait);
    return wait == 0;
}

static struct hashing *new_hashing(struct session *session, const struct account *account, const char *typed)
{
    struct hashing *hashing = session_job_new(session, sizeof *hashing);

    hashing->account = *account;
    text_copy(hashing->typed, sizeof hashing->typed, typed);
    return hashing;
}

static void submit(struct hashing *hashing, void (*run)(struct job *, struct database *), void (*done)(struct job *))
{
    struct session *session = hashing->job.session;

    hash_queue_submit(lobby_of(session)->hashers, session_job_begin(&hashing->job, run, done), session->client.address,
                      &session->ended);
}

/* Names are public, so it gives nothing away that one without a password is refused sooner. */
static void verify(struct job *job, struct database *unused)
{
    struct hashing *hashing = session_job_data(job);

    (void)unused;
    job->succeeded = crypto_pwhash_str_verify(hashing->account.password, hashing->typed, strlen(hashing->typed)) == 0;
}

static void answer(struct hashing *hashing, bool matches)
{
    struct session *session = hashing->job.session;

    if (!matches) {
        address_spend(session->client.address, ALLOW_GUESS, 1);
        session_notice(session, "That name and password do not match.");
    }
    hashing->checked(session, matches ? &hashing->account : NULL);
}

static void on_verified(struct job *job)
{
    struct hashing *hashing = session_job_data(job);

    if (!hashing->job.session->ended) /* Otherwise it learns nothing, so this was no guess. */
        answer(hashing, job->succeeded);
    if (hashing->player)
        player_release(hashing->player);
}

void password_check(struct session *session, const struct account *account, const char *typed,
                    void (*done)(struct session *, const struct account *))
{
    struct hashing *hashing;

    if (!may_guess(session)) {
        done(session, NULL);
        return;
    }
    hashing = new_hashing(session, account, typed);
    hashing->checked = done;
    /* A check can wait for minutes. Were the player to leave memory, this copy of the account would undo a reset. */
    if (account->id)
        hashing->player = player_from_account(lobby_of(session)->players, account);
    submit(hashing, verify, on_verified);
}

static void hash(struct job *job, struct database *unused)
{
    struct hashing *hashing = session_job_data(job);

    (void)unused;
    job->succeeded = crypto_pwhash_str_alg(hashing->account.password, hashing->typed, strlen(hashing->typed),
                                           crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                                           crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void on_hashed(struct job *job)
{
    struct hashing *hashing = session_job_data(job);
    struct session *session = hashing->job.session;

    if (job->succeeded)
        hashing->hashed(session, hashing->account.password);
    else
        session_notice(session, "The server is short of memory. Nothing has changed: please try later.");
}

void password_hash(struct session *session, const char *typed, void (*done)(struct session *, const char *hash))
{
    struct hashing *hashing = new_hashing(session, &session->player->account, typed);

    hashing->hashed = done;
    submit(hashing, hash, on_hashed);
}
