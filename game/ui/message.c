#include "game/ui/message.h"

#include "game/actors/sight.h"
#include "game/history.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void message_add(struct game *game, const char *text)
{
    char *draft = game->message.draft;
    size_t used = strlen(draft);

    text_copy(draft + used, VIEW_MESSAGE_SIZE - used, text);
    /* Sentences get a capital, but not a pack letter or a quoted key. */
    if ((used == 0 || (used >= 2 && draft[used - 2] == '.')) && draft[used] != '\0' && draft[used + 1] != ')')
        draft[used] = (char)toupper(draft[used]);
}

static bool post(struct game *game, bool escapable)
{
    struct message *message = &game->message;

    if (message->unread) {
        sight_glance(game);
        display_compose(game, WAIT_MORE, PROMPT_NONE);
        for (int key = prompt_read_key(game); key != ' '; key = prompt_read_key(game))
            if (key == ESCAPE && escapable) {
                message->draft[0] = '\0';
                message_dismiss(game);
                return false;
            }
    }
    text_copy(message->shown, sizeof message->shown, message->draft);
    message->draft[0] = '\0';
    message->unread = message->shown[0] != '\0';
    display_event(game, EVENT_MESSAGE);
    return true;
}

static void remember(struct message *message)
{
    text_copy(message->recalled, sizeof message->recalled, message->draft);
}

void message_end(struct game *game)
{
    remember(&game->message);
    post(game, false);
    history_keep_message(game, game->message.shown);
}

void message_end_unrecorded(struct game *game)
{
    post(game, false);
}

bool message_end_or_escape(struct game *game)
{
    remember(&game->message);
    return post(game, true);
}

static void end_sentence(struct game *game)
{
    size_t used = strlen(game->message.draft);

    if (used > 0 && game->message.draft[used - 1] != ' ')
        message_add(game, ". ");
}

static PRINTF_LIKE(2, 0) void add_sentence(struct game *game, const char *format, va_list arguments)
{
    char text[VIEW_MESSAGE_SIZE];

    vsnprintf(text, sizeof text, format, arguments);
    end_sentence(game);
    message_add(game, text);
}

void say(struct game *game, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_sentence(game, format, arguments);
    va_end(arguments);
    message_end(game);
}

void ask(struct game *game, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_sentence(game, format, arguments);
    va_end(arguments);
    remember(&game->message);
    post(game, false);
}

void message_dismiss(struct game *game)
{
    game->message.unread = false;
    message_hide(game);
}

void message_hide(struct game *game)
{
    game->message.shown[0] = '\0';
}

void message_finish_blow(struct game *game)
{
    if (game->message.blow_pending)
        message_end(game);
    game->message.blow_pending = false;
}

void message_follow_blow(struct game *game)
{
    end_sentence(game);
    game->message.blow_pending = false;
}

void message_recall(struct game *game)
{
    if (game->message.recalled[0] != '\0')
        say(game, "%s", game->message.recalled);
}

const char *by_terseness(const struct game *game, const char *terse, const char *full)
{
    return game->options.on[OPTION_TERSE] ? terse : full;
}

const char *by_hallucination(const struct game *game, const char *hallucinating, const char *sober)
{
    return game->hero.hallucinating ? hallucinating : sober;
}
