#include "server/lobby/account/wizard_gate.h"

#include "server/core/log.h"
#include "server/lobby/account/password.h"
#include "server/players/player.h"
#include "server/session/playing.h"
#include "server/session/session.h"

static void on_checked(struct session *session, const struct account *account)
{
    playing_return(session);
    if (!account || !session->seat.play)
        return;
    log_line("%s enters wizard mode", PLAYER_NAME(session->player));
    play_enter_wizard_mode(session->seat.play);
}

static void take_password(struct session *session, const struct answer *answer)
{
    password_check(session, &session->player->account, answer->text, on_checked);
}

void wizard_gate_open(struct session *session)
{
    static const struct question question = {"Wizard mode", "This game will never be ranked.",
                                             "Your password:", PROMPT_SECRET, .take = take_password};
    const struct account *account = &session->player->account;

    if (!(account->roles & ACCOUNT_WIZARD))
        session_notice(session, "Sorry: only wizards may do that.");
    else if (!session->private || !account->password[0])
        session_notice(session, "Wizard mode needs a password on your account, and an encrypted link.");
    else
        question_ask(session, &question, playing_return);
}
