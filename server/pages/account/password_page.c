#include "server/pages/account/password_page.h"

#include "protocol/text.h"
#include "server/pages/account/account_page.h"
#include "server/pages/account/change.h"
#include "server/pages/account/directions.h"
#include "server/pages/account/login_page.h"
#include "server/pages/account/password.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <string.h>

enum { SHORTEST = 8 };

static const char *store_password(struct change *change, struct database *database)
{
    const struct account *account = &change->account;
    const struct stored_key *own = authority_key(account, &change->proof);
    bool needs_probation = !account->password[0] && own && own->exposed;

    accounts_set_password(database, change->player, change->text, needs_probation ? change->now : account->probation);
    keys_revoke_by_password(database, change->player, change->now);
    if (own && own->by_password) /* If there is no room, the session goes on by the password alone. */
        change_equip_client(change, database);
    return NULL;
}

/* Those who hold an older key stay, during probation: one of them may be the owner. */
static void on_password_stored(struct session *session, struct change *change)
{
    bool on_probation = authority_is_on_probation(&change->account, change->now);
    struct session *other;

    visit_note_password(session, change->text);
    if (session->visit->proof.has_key && !authority_key(&change->account, &change->proof))
        change_hand_over(session, change);
    if (!on_probation)
        session_end_others(session, "Your password has been changed.");
    LIST_FOREACH (other, &session->player->sessions, in_player)
        login_page_warn_of_probation(other);
    change->back(session);
    session_notice(session, "Your password is set.");
}

static void on_hashed(struct session *session, const char *hash)
{
    static const struct change_type type = {ACT_SET_PASSWORD, store_password, on_password_stored, NULL};
    struct change *change = change_new(session, &type, account_page_show);

    text_copy(change->text, sizeof change->text, hash);
    if (visit_identity_key(session))
        change->identity = session->visit->identity.key;
    change_submit(change);
}

static void take_again(struct session *session, const struct answer *answer)
{
    if (strcmp(answer->text, answer->earlier) == 0) {
        password_hash(session, answer->text, on_hashed);
        return;
    }
    password_page_show(session);
    session_notice(session, "The two were not the same.");
}

static void take_new(struct session *session, const struct answer *answer)
{
    static const struct question question = {"Password", "Once more, to be sure.", "Again:", PROMPT_SECRET,
                                             .take = take_again};

    if (strlen(answer->text) < SHORTEST)
        session_notice(session, "A password needs at least %d characters.", SHORTEST);
    else
        question_follow(session, &question, answer);
}

static void explain_password(const struct session *session, char text[static ENTRY_TEXT_SIZE])
{
    const struct account *account = &session->player->account;

    text_copy(text, ENTRY_TEXT_SIZE,
              "With your name, it logs you in over an encrypted link. It is not shown as you type. ");
    if (account->password[0])
        text_append(text, ENTRY_TEXT_SIZE, "The keys that the old one issued to other devices will stop working.");
    else if (change_judge(session, ACT_ADD_KEY) != ALLOWED)
        text_append(text, ENTRY_TEXT_SIZE,
                    "For seven days it is on probation, and your key can cancel it. Keep the key.");
    else
        text_append(text, ENTRY_TEXT_SIZE, "From now on, changing the account will need it.");
}

void password_page_show(struct session *session)
{
    static const struct question question = {
        "Password", NULL, "New password:", PROMPT_SECRET, .take = take_new, .explain = explain_password};

    question_ask(session, &question, account_page_show);
}

static const char *store_cancellation(struct change *change, struct database *database)
{
    accounts_set_password(database, change->player, "", 0);
    keys_revoke_by_password(database, change->player, change->now);
    return NULL;
}

static void on_cancelled(struct session *session, struct change *change)
{
    visits_end_revoked(session->player, "An older key has cancelled your password.");
    change->back(session);
    session_notice(session, "The password is cancelled, with the keys that it issued.");
}

static void take_cancellation(struct session *session, const struct answer *answer)
{
    static const struct change_type type = {ACT_CANCEL_PASSWORD, store_cancellation, on_cancelled, NULL};

    change_submit(change_new(session, &type, answer->back));
}

static void explain_cancellation(const struct session *session, char text[static ENTRY_TEXT_SIZE])
{
    text_append(text, ENTRY_TEXT_SIZE,
                "The password will go, and every key that it issued. If you did not add it, someone else has your key, "
                "and can add another: contact %s for a fresh one.",
                directions_to_operator(session));
}

void password_page_cancel(struct session *session)
{
    static const struct question question = {
        "Cancel the password",          NULL, "Cancel it?", PROMPT_CHOICE, .take = take_cancellation,
        .explain = explain_cancellation};

    question_ask(session, &question, account_page_show);
}
