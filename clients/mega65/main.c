/* The MEGA65 client: one loop that polls everything, with no interrupts. */
#include "clients/mega65/connect.h"
#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/dma.h"
#include "clients/mega65/machine/joystick.h"
#include "clients/mega65/machine/keyboard.h"
#include "clients/mega65/machine/music.h"
#include "clients/mega65/machine/sid.h"
#include "clients/mega65/machine/sound.h"
#include "clients/mega65/machine/start.h"
#include "clients/mega65/net/net.h"
#include "clients/mega65/net/tcp.h"
#include "clients/mega65/screens/connection_screen.h"
#include "clients/mega65/screens/screens.h"
#include "clients/mega65/session.h"
#include "clients/mega65/settings.h"
#include "clients/mega65/settings_file.h"
#include "protocol/key.h"

static uint8_t drawn_state, drawn_step, drawn_retries;
static const char *drawn_notice;

static void draw(void)
{
    drawn_state = session_state;
    drawn_step = connect_step;
    drawn_retries = tcp_retries;
    drawn_notice = settings_file_notice;
    screens_draw();
}

static void take_key(uint8_t key)
{
    if (key == KEY_NONE)
        return;
    music_stop();
    if (key == KEY_F1) {
        choices.is_classic = !choices.is_classic;
        settings_file_keep_choices();
    } else if (key == KEY_F3) {
        choices.is_muted = !choices.is_muted;
        sound_stop();
        settings_file_keep_choices();
    } else if (key == KEY_F8) {
        session_hang_up();
        settings_file_finish();
        reset_machine();
    } else if (key == KEY_F7) {
        if (session_state != SESSION_OFFLINE)
            session_hang_up();
    } else if (screens_show_title) {
        screens_show_title = false;
        /* A key that starts to fill in the form is not lost. */
        if (session_state == SESSION_OFFLINE && key != KEY_ENTER && key != KEY_BUTTON)
            connection_screen_take_key(key);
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
    dma_start();
    screens_start();
    sid_start();
    joystick_start();
    ethernet_start();
    settings_file_load();
    draw();
    keyboard_start();
    if (!choices.is_muted)
        music_play();
    if (settings.host[0] != '\0')
        session_connect();

    for (;;) {
        clock_poll();
        net_poll();
        session_poll();
        sound_poll();
        screens_poll();
        settings_file_poll();
        if (drawn_state != session_state || drawn_step != connect_step || drawn_retries != tcp_retries ||
            drawn_notice != settings_file_notice)
            draw();
        take_key(keyboard_read());
        take_key(joystick_read());
    }
    return 0;
}
