#include "clients/mega65/session.h"

#include "clients/mega65/connect.h"
#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/sound.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/net/tcp.h"
#include "clients/mega65/screens/screens.h"
#include "clients/mega65/settings.h"
#include "clients/mega65/settings_file.h"
#include "clients/mega65/view.h"
#include "protocol/cells/hello.h"
#include <string.h>

enum { PING_AFTER = SECONDS(10), GIVE_UP_AFTER = SECONDS(30), FIRST_PAUSE = SECONDS(1), LONGEST_PAUSE = SECONDS(8) };

enum session_state session_state;
bool session_has_screen;
enum fault session_fault;
uint8_t session_failed_step;
const char *session_goodbye_text = "";

static uint8_t hello_address[IP_SIZE]; /* Our own. If DHCP takes it away, the connection goes with it. */
static uint16_t heard_at, pause, pause_ends;
static bool has_pinged, has_been_online, key_is_unused;

static void start_connecting(bool keep_address)
{
    connect_start(keep_address);
    session_goodbye_text = "";
    session_state = SESSION_CONNECTING;
}

static void go_offline(enum fault fault)
{
    connect_stop();
    session_fault = fault;
    session_failed_step = connect_step;
    session_has_screen = false;
    session_state = SESSION_OFFLINE;
}

/* A game that was on the screen is always worth another try. A first attempt is, unless the form needs mending. */
static void try_again(enum fault fault)
{
    bool was_playing = session_has_screen;

    go_offline(fault);
    if (!was_playing && !FAULT_MAY_PASS(fault))
        return;
    session_has_screen = was_playing;
    session_state = SESSION_PAUSED;
    pause_ends = clock_now + pause;
    if (pause < LONGEST_PAUSE)
        pause *= 2;
}

void session_connect(void)
{
    connect_stop();
    session_fault = FAULT_NONE;
    pause = FIRST_PAUSE;
    start_connecting(false);
}

void session_hang_up(void)
{
    go_offline(FAULT_HUNG_UP);
}

void session_stop_trying(void)
{
    connect_step = session_failed_step;
    go_offline(session_fault);
}

void session_send_key(uint8_t key)
{
    if (session_state == SESSION_ONLINE)
        tcp_write(&key, 1);
}

static void note_heard(void)
{
    heard_at = clock_now;
    has_pinged = false;
}

static void say_hello(void)
{
    static uint8_t hello[CELLS_HELLO_BARE_SIZE + CELLS_PLAY_KEY_MAX];
    bool has_key = settings.play_key[0] != '\0';
    bool resume = session_has_screen || (has_key && settings_file_was_loaded && !has_been_online);
    uint8_t flags = resume ? CELLS_HELLO_DATA | CELLS_HELLO_RESUME : CELLS_HELLO_DATA;

    key_is_unused = !has_key || settings_file_key_is_unused();
    tcp_write(hello, cells_build_hello(hello, sizeof hello, settings.play_key, "", flags));
    copy_ip(hello_address, ip_config.address);
    view_start();
    note_heard();
    session_state = SESSION_GREETING;
}

/* A frame proves that the settings work. The first one of a game makes the key worth keeping. */
static void keep_working_settings(void)
{
    bool is_first_game = key_is_unused && view_cells.wait == WAITS_FOR_COMMAND;

    if (is_first_game)
        key_is_unused = false;
    if (is_first_game || session_state != SESSION_ONLINE)
        settings_file_keep(key_is_unused);
}

/* A key before the first frame means that the server does not know ours. One after it comes from the lobby. */
static void take_play_key(void)
{
    if (session_state == SESSION_ONLINE) {
        key_is_unused = false;
    } else if (!key_is_unused) {
        go_offline(FAULT_UNKNOWN_KEY);
        return;
    }
    memcpy(settings.play_key, view_cells.text, sizeof settings.play_key);
    settings_file_keep(key_is_unused);
}

static void show_frame(void)
{
    screens_draw_frame();
    if (!choices.is_muted)
        sound_play(view_cells.sounds);
    keep_working_settings();
    pause = FIRST_PAUSE;
    session_has_screen = has_been_online = true;
    session_state = SESSION_ONLINE;
}

static void take_event(enum cells_event event)
{
    switch (event) {
    case CELLS_EVENT_FRAME:
        show_frame();
        break;
    case CELLS_EVENT_RECORD:
        view_take_record();
        break;
    case CELLS_EVENT_PLAY_KEY:
        take_play_key();
        break;
    case CELLS_EVENT_GOODBYE:
        session_goodbye_text = view_cells.text;
        if (view_cells.reason == CELLS_GOODBYE_RESTARTING)
            try_again(FAULT_GOODBYE + CELLS_GOODBYE_RESTARTING);
        else
            go_offline(FAULT_GOODBYE + view_cells.reason);
        break;
    case CELLS_EVENT_WRONG_VERSION:
        go_offline(FAULT_WRONG_VERSION);
        break;
    case CELLS_EVENT_MALFORMED:
        go_offline(FAULT_NOT_CELLS);
        break;
    default:
        break;
    }
}

/* False if nothing had arrived. */
static bool receive(void)
{
    const uint8_t *bytes;
    uint16_t length = tcp_read(&bytes);
    enum cells_event event;

    if (length == 0)
        return false;
    note_heard();
    cells_decoder_feed(&view_cells, bytes, length);
    do {
        event = cells_decoder_next(&view_cells);
        take_event(event);
    } while (event != CELLS_EVENT_NONE && session_state >= SESSION_GREETING);
    return true;
}

static void watch_link(void)
{
    static const uint8_t ping = CELLS_PING;

    if (tcp_state != TCP_OPEN || CLOCK_REACHED(heard_at + GIVE_UP_AFTER) || !same_ip(hello_address, ip_config.address))
        try_again(session_state == SESSION_ONLINE ? FAULT_LINK_LOST : FAULT_NO_ANSWER);
    else if (!has_pinged && CLOCK_REACHED(heard_at + PING_AFTER))
        has_pinged = tcp_write(&ping, 1);
}

void session_poll(void)
{
    enum fault fault;

    if (session_state == SESSION_PAUSED) {
        /* If not even a neighbour answered, the cable may now be in another network. */
        if (CLOCK_REACHED(pause_ends))
            start_connecting(connect_step > STEP_ROUTE || connect_step == STEP_ADDRESS);
    } else if (session_state == SESSION_CONNECTING) {
        fault = connect_poll();
        if (!session_has_screen && connect_step > session_failed_step)
            session_fault = FAULT_NONE;
        if (fault != FAULT_NONE)
            try_again(fault);
        else if (connect_step == STEP_CONNECTED)
            say_hello();
    } else if (session_state != SESSION_OFFLINE) {
        /* Read everything before noticing the end of the connection, since a goodbye comes just before it. */
        if (!receive())
            watch_link();
    }
}
