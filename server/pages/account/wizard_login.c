#include "server/pages/account/wizard_login.h"

#include "server/base/log.h"
#include "server/pages/account/directions.h"
#include "server/pages/account/password.h"
#include "server/pages/game_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"

static void on_checked(struct session *session, const struct account *account)
{
    game_page_return(session);
    if (!account || !session->visit->controller.game)
        return;
    log_line("%s enters wizard mode", PLAYER_NAME(session->player));
    live_game_enter_wizard_mode(session->visit->controller.game);
}

static void take_password(struct session *session, const struct answer *answer)
{
    password_check(session, &session->player->account, answer->text, on_checked);
}

void wizard_login_start(struct session *session)
{
    static const struct question question = {"Wizard mode",         "This game will never be ranked.",
                                             "Your password:",      PROMPT_SECRET,
                                             .take = take_password, .checks_password = true};
    const struct account *account = &session->player->account;

    if (!(account->roles & ACCOUNT_WIZARD))
        session_notice(session, "Sorry: only wizards may do that.");
    else if (!session->client.private || !account->password[0])
        session_notice(session, "Wizard mode needs a password on your account, and an encrypted link: %s",
                       ENCRYPTED_LINK(session));
    else
        question_ask(session, &question, game_page_return);
}
