#include "server/pages/menu.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void menu_title(struct view *view, const char *title)
{
    entries_add(&view->entries, ENTRY_HEADING, title);
    entries_add(&view->entries, ENTRY_PLAIN, "");
}

void menu_paragraph(struct view *view, const char *format, ...)
{
    char text[ENTRY_TEXT_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    entries_add(&view->entries, ENTRY_PLAIN, text);
    entries_add(&view->entries, ENTRY_PLAIN, "");
}

void menu_finish(struct view *view)
{
    entries_add(&view->entries, 'q', "Back");
    text_copy(view->message, sizeof view->message, "Your choice?");
}

void menu_await_return(struct view *view)
{
    view->wait = WAIT_PAGE;
    view->prompt = PROMPT_NONE;
    text_copy(view->message, sizeof view->message, VIEW_PRESS_RETURN);
}

bool menu_is_back(int key)
{
    return menu_letter(key) == 'q' || key == ESCAPE || key == CONTROL('C');
}

int menu_letter(int key)
{
    return key < KEY_ENTER ? tolower(key) : key;
}
