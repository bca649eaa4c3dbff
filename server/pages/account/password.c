#include "server/pages/account/password.h"

#include "protocol/text.h"
#include "server/net/address.h"
#include "server/pages/visit.h"
#include "server/players/hash_queue.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <sodium.h>
#include <string.h>

enum { SHORTEST = 8 };

struct hashing {
    struct session_job job;
    char typed[ANSWER_SIZE];
    struct account account;
    void (*checked)(struct session *, const struct account *);
    destination *back;
};

bool password_may_guess(struct session *session)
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

static void on_verified(struct job *job)
{
    struct hashing *hashing = session_job_data(job);
    struct session *session = hashing->job.session;

    if (session->ended) /* It learns nothing, so this was no guess. */
        return;
    if (!job->succeeded) {
        address_spend(session->client.address, ALLOW_GUESS, 1);
        session_notice(session, "That name and password do not match.");
    }
    hashing->checked(session, job->succeeded ? &hashing->account : NULL);
}

void password_check(struct session *session, const struct account *account, const char *typed,
                    void (*done)(struct session *, const struct account *))
{
    struct hashing *hashing;

    if (!password_may_guess(session)) {
        done(session, NULL);
        return;
    }
    hashing = new_hashing(session, account, typed);
    hashing->checked = done;
    submit(hashing, verify, on_verified);
}

static void store(struct job *job, struct database *database)
{
    const struct account *account = &((struct hashing *)session_job_data(job))->account;

    accounts_set_password(database, account->id, account->password);
}

static void on_stored(struct job *job)
{
    struct hashing *hashing = session_job_data(job);
    struct session *session = session_job_session(job);

    if (session_job_confirm(job)) {
        memcpy(session->player->account.password, hashing->account.password, PASSWORD_HASH_SIZE);
        session->visit->proven = true;
        session_end_others(session, "Your password has been changed. Your game is saved.");
        session_notice(session, "Your password is set.");
    }
    hashing->back(session);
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
    struct session *session = session_job_session(job);

    if (job->succeeded)
        db_writer_submit(lobby_of(session)->storage->writer,
                         session_job_begin(session_job_data(job), store, on_stored));
    else
        session_notice(session, "The server is short of memory. Nothing has changed: please try later.");
}

static void take_again(struct session *session, const struct answer *answer)
{
    struct hashing *hashing;

    if (strcmp(answer->text, answer->earlier) != 0) {
        password_ask_for_new(session, answer->back);
        session_notice(session, "The two were not the same.");
        return;
    }
    hashing = new_hashing(session, &session->player->account, answer->text);
    hashing->back = answer->back;
    submit(hashing, hash, on_hashed);
}

static void take_new(struct session *session, const struct answer *answer)
{
    static const struct question question = {
        "Password", "Once more, to be sure.", "Again:", PROMPT_SECRET, .take = take_again, .needs_trust = true};

    if (strlen(answer->text) < SHORTEST)
        session_notice(session, "A password needs at least %d characters.", SHORTEST);
    else
        question_follow(session, &question, answer);
}

void password_ask_for_new(struct session *session, destination *back)
{
    static const struct question question = {
        "Password", "With your name, it logs you in over an encrypted link. It is not shown as you type.",
        "New password:", PROMPT_SECRET, .take = take_new};

    question_ask(session, &question, back);
}
