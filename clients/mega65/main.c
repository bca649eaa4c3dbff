/* The MEGA65 client: one loop that polls everything, with no interrupts. */
#include "clients/mega65/connect.h"
#include "clients/mega65/connection_screen.h"
#include "clients/mega65/link_row.h"
#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/display.h"
#include "clients/mega65/machine/joystick.h"
#include "clients/mega65/machine/keyboard.h"
#include "clients/mega65/machine/sound.h"
#include "clients/mega65/machine/start.h"
#include "clients/mega65/net/net.h"
#include "clients/mega65/net/tcp.h"
#include "clients/mega65/session.h"
#include "clients/mega65/settings.h"
#include "clients/mega65/settings_file.h"

static uint8_t drawn_state, drawn_step, drawn_retries;
static const char *drawn_notice;

static void draw(void)
{
    drawn_state = session_state;
    drawn_step = connect_step;
    drawn_retries = tcp_retries;
    drawn_notice = settings_file_notice;
    if (!session_has_screen)
        connection_screen_draw();
    link_row_draw();
}

static void take_key(uint8_t key)
{
    if (key == KEY_NONE)
        return;
    if (key == KEY_F1) {
        display_switch_tiles();
        choices.is_classic = !display_has_tiles;
        settings_save();
    } else if (key == KEY_F3) {
        sound_switch_mute();
        choices.is_muted = sound_is_muted;
        settings_save();
    } else if (key == KEY_F8) {
        session_hang_up();
        settings_file_finish();
        reset_machine();
    } else if (key == KEY_F7) {
        if (session_state != SESSION_OFFLINE)
            session_hang_up();
    } else if (session_has_screen) {
        session_send_key(key);
        return;
    } else {
        connection_screen_take_key(key);
    }
    draw();
}

int main(void)
{
    display_start();
    sound_start();
    joystick_start();
    ethernet_start();
    settings_file_load();
    if (choices.is_classic)
        display_switch_tiles();
    if (choices.is_muted)
        sound_switch_mute();
    draw();
    keyboard_start();
    if (settings.host[0] != '\0')
        session_connect();

    for (;;) {
        clock_poll();
        net_poll();
        session_poll();
        sound_poll();
        settings_file_poll();
        if (drawn_state != session_state || drawn_step != connect_step || drawn_retries != tcp_retries ||
            drawn_notice != settings_file_notice)
            draw();
        take_key(keyboard_read());
        take_key(joystick_read());
    }
    return 0;
}
