#include "clients/mega65/screens/link_row.h"

#include "clients/mega65/line.h"
#include "clients/mega65/net/tcp.h"
#include "clients/mega65/session.h"
#include "clients/mega65/settings.h"
#include "clients/mega65/settings_file.h"

enum { KEYS_COLUMN = 38, SOUND_COLUMN = 50, HANG_UP_COLUMN = 69, RETRIES_WORTH_TELLING = 2 };

static void add_state(uint8_t ink, const char *state, const char *detail)
{
    line_style = ink == STYLE_GOOD ? ink : ink | CELLS_STANDOUT;
    line_add(state);
    line_style = STYLE_DIM;
    line_add(" ");
    line_add(detail);
}

static void add_key(const char *key, const char *action)
{
    line_style = STYLE_FRAME;
    line_add(key);
    line_style = STYLE_DIM;
    line_add(action);
}

void link_row_draw(void)
{
    bool is_reconnecting = session_has_screen && session_state != SESSION_ONLINE;
    const char *detail = settings_file_notice;

    if (*detail == '\0')
        detail = settings.host;
    if (is_reconnecting)
        add_state(STYLE_BAD, " Reconnecting ", fault_texts[session_fault].what);
    else if (session_state == SESSION_OFFLINE)
        add_state(STYLE_DIM, " Offline ", settings_file_notice);
    else if (session_state != SESSION_ONLINE)
        add_state(STYLE_HEADING, " Connecting ", settings.host);
    else if (tcp_retries >= RETRIES_WORTH_TELLING)
        add_state(STYLE_HEADING, " No answer ", settings.host);
    else
        add_state(STYLE_GOOD, " Online ", detail);

    if (!is_reconnecting) {
        line_tab(KEYS_COLUMN);
        if (display_allows_pictures)
            add_key(" F1 ", display_has_pictures ? "classic " : "tiles ");
        line_tab(SOUND_COLUMN);
        add_key(" F3 ", choices.is_muted ? "sound " : "mute  ");
        add_key(" F5 ", "menu");
    }
    line_tab(HANG_UP_COLUMN);
    add_key(" F7 ", "hang up");
    line_show(DISPLAY_ROWS - 1);
}
