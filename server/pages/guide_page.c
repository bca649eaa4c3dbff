#include "server/pages/guide_page.h"

#include "protocol/key.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/session/session.h"

static const char *const screen_guide[] = {
    "You are the @. Letters are monsters: walk into one to hit it. Walk onto anything else to pick it up. % is the "
    "stairs, and + is a door.",
    "Move with the arrows, the keypad, or h j k l and y u b n. Shift runs. > goes down the stairs, s searches for "
    "secret doors, i lists your pack, e eats, and ? lists every key.",
    "S saves, and so does hanging up. Death is final. With a joystick, the button opens a menu. On a small screen, M "
    "shows a minimap.",
};

static void draw(struct session *session, struct view *view)
{
    menu_title(view, "How to play");
    menu_paragraph(view, "Go down through the Dungeons of Doom, find the Amulet of Yendor on level 26 or below, and "
                         "climb out alive. Your score is your gold.");
    for (int i = 0; session_has_screen(session) && i < COUNT_OF(screen_guide); i++)
        menu_paragraph(view, "%s", screen_guide[i]);
    if (!session_has_screen(session))
        menu_paragraph(view, "Type commands such as look, north, explore, attack, down and save. help lists them all. "
                             "Hanging up saves too. Death is final.");
    menu_paragraph(view, "Rogue was designed by Michael Toy, Glenn Wichman and Ken Arnold.");
    menu_await_return(view);
}

static void take_key(struct session *session, int key)
{
    if (key == KEY_ENTER || key == ' ' || menu_is_back(key))
        home_page_show(session);
}

void guide_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
