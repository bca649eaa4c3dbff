#include "server/pages/terminal_page.h"

#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/question.h"
#include "server/session/session.h"
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *label;
} kinds[] = {
    {"ansi", "ANSI, xterm and most others"},
    {"vt100", "VT100"},
    {"vt52", "VT52"},
    {"adm3a", "ADM-3A"},
    {"wy50", "Wyse 50"},
    {"petscii40", "PETSCII, 40 columns"},
    {"petscii80", "PETSCII, 80 columns"},
    {"line", "Line mode: no screen, only text"},
};

static void draw(struct session *session, struct view *view)
{
    entries_addf(&view->entries, ENTRY_PLAIN, "Terminal now: %s", session->link->terminal->name(session));
    for (int i = 0; i < COUNT_OF(kinds); i++)
        entries_add(&view->entries, '1' + i, kinds[i].label);
    entries_add(&view->entries, '9', "Another, by its terminfo name");
    entries_add(&view->entries, '0', "Size of the screen");
    entries_add(&view->entries, '\n', "Keep it"); /* The one way out for a joystick. */
    menu_finish(view);
}

static void take_name(struct session *session, const struct answer *answer)
{
    session->link->terminal->choose(session, answer->text + strspn(answer->text, " "));
    home_page_show(session);
}

static void take_size(struct session *session, const struct answer *answer)
{
    char *rest;
    long columns = strtol(answer->text, &rest, 10), rows = strtol(rest + strcspn(rest, "0123456789"), NULL, 10);

    if (columns < 1 || columns > UINT16_MAX || rows < 1 || rows > UINT16_MAX) {
        session_notice(session, "Give two numbers, such as 40 24.");
        return;
    }
    session->link->terminal->resize(session, (int)columns, (int)rows);
    home_page_show(session);
}

static void take_key(struct session *session, int key)
{
    static const struct question name = {"Terminal", "Such as vt220, wy60 or tvi925.", "Name:", PROMPT_TEXT,
                                         .take = take_name};
    static const struct question size = {"Size", "Columns, then rows, such as 40 24.", "Size:", PROMPT_TEXT,
                                         .take = take_size};

    if (key >= '1' && key < '1' + COUNT_OF(kinds))
        take_name(session, &(struct answer){.text = kinds[key - '1'].name});
    else if (key == '9' || key == '0')
        question_ask(session, key == '9' ? &name : &size, terminal_page_show);
    else if (key == '\n' || menu_is_back(key))
        home_page_show(session);
}

void terminal_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key, .plain = true};

    if (session->link->terminal)
        session_go(session, &page, 0);
}
