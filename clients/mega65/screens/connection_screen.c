#include "clients/mega65/screens/connection_screen.h"

#include "clients/mega65/connect.h"
#include "clients/mega65/line.h"
#include "clients/mega65/machine/keyboard.h"
#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/screens/decoration.h"
#include "clients/mega65/session.h"
#include "clients/mega65/settings.h"
#include "protocol/key.h"
#include <string.h>

enum { MARGIN = 2, VALUE_COLUMN = 15, HINT_COLUMN = 34, RESULT_COLUMN = 34, DETAIL_COLUMN = 43, SUBTITLE_COLUMN = 23 };
enum { FORM_ROW = 3, STEPS_ROW = 12, FAULT_ROW = 19, KEYS_ROW = 22, PLAY_KEY_FIELD = 2, FIELD_COUNT = 7 };

static const struct field {
    const char *label;
    char *text;
    uint8_t most;
    const char *hint; /* While it is empty. */
} fields[FIELD_COUNT] = {{"Server", settings.host, MEGA65_HOST_MAX, "a name or an address"},
                         {"Port", settings.port, sizeof settings.port - 1, "usually 6510"},
                         {"Play key", settings.play_key, CELLS_PLAY_KEY_MAX, "empty for a new player"},
                         {"Address", typed_network.address, TYPED_IP_MAX, "empty for DHCP, which gives all four"},
                         {"Netmask", typed_network.netmask, TYPED_IP_MAX, "255.255.255.0 if empty"},
                         {"Gateway", typed_network.gateway, TYPED_IP_MAX, "your router"},
                         {"Name server", typed_network.name_server, TYPED_IP_MAX, "the gateway if empty"}};

/* By enum connect_step. */
static const char *const step_names[] = {"Checking the settings", "Getting an address", "Looking up the server",
                                         "Finding the way there", "Connecting",         "Waiting for the game"};

static uint8_t selected, next_row;

static void start_line(uint8_t ink, const char *text)
{
    line_tab(MARGIN);
    line_style = ink;
    line_add(text);
}

/* Rows are drawn from the top, and those passed over are blanked. */
static void end_line(void)
{
    line_show(next_row++);
}

static void skip_to(uint8_t row)
{
    while (next_row < row)
        end_line();
}

static void draw_field(uint8_t index)
{
    const struct field *field = &fields[index];
    bool is_edited = index == selected && session_state == SESSION_OFFLINE;

    start_line(is_edited ? STYLE_HEADING | CELLS_STANDOUT : STYLE_KEY, field->label);
    line_tab(VALUE_COLUMN - 1);
    line_style = STYLE_BRIGHT;
    line_tab(VALUE_COLUMN);
    line_add(field->text);
    if (is_edited)
        line_add_cursor();
    if (field->text[0] == '\0') {
        line_tab(HINT_COLUMN);
        line_style = STYLE_DIM;
        line_add(field->hint);
    }
    end_line();
}

static void add_result(uint8_t ink, const char *result)
{
    line_style = ink;
    line_add(result);
    line_style = STYLE_PLAIN;
    line_tab(DETAIL_COLUMN);
}

static void draw_step(uint8_t step)
{
    bool has_failed =
        session_fault != FAULT_NONE && session_fault < FAULT_LINK_LOST && connect_step == session_failed_step;
    bool is_reached = step <= connect_step && (session_state != SESSION_OFFLINE || has_failed);

    start_line(is_reached ? STYLE_PLAIN : STYLE_DIM, step_names[step]);
    line_tab(RESULT_COLUMN);
    if (is_reached) {
        if (step < connect_step)
            add_result(STYLE_GOOD, "done");
        else if (has_failed)
            add_result(STYLE_BAD, "failed");
        else
            add_result(STYLE_HEADING, "...");

        if (step == STEP_SETTINGS)
            line_add_mac(ethernet_mac);
        else if (step == STEP_ADDRESS && step < connect_step)
            line_add_ip(ip_config.address);
        else if (step == STEP_NAME && step < connect_step)
            line_add_ip(connect_server);
        else if (step == STEP_ROUTE)
            line_add_ip(arp_hop);
    }
    end_line();
}

static void decorate(void)
{
    decoration_draw_large(0, MARGIN, "ROGUE");
    decoration_draw_tiles(0, DISPLAY_COLUMNS - 5 * TILE_COLUMNS, "@##+%");
    decoration_draw_box(FORM_ROW - 1, 0, FIELD_COUNT, DISPLAY_COLUMNS - 2);
    decoration_draw_box(STEPS_ROW - 1, 0, STEP_CONNECTED + 1, DISPLAY_COLUMNS - 2);
}

void connection_screen_draw(void)
{
    static uint8_t drawn_fault;
    uint8_t i;

    if (session_fault == FAULT_UNKNOWN_KEY && drawn_fault != FAULT_UNKNOWN_KEY)
        selected = PLAY_KEY_FIELD;
    drawn_fault = session_fault;
    next_row = 0;
    start_line(STYLE_HEADING, "ROGUE");
    end_line();
    line_tab(SUBTITLE_COLUMN);
    line_add("The way to the Dungeons of Doom");
    end_line();
    skip_to(FORM_ROW);
    for (i = 0; i != FIELD_COUNT; ++i)
        draw_field(i);
    skip_to(STEPS_ROW);
    for (i = 0; i != STEP_CONNECTED + 1; ++i)
        draw_step(i);
    skip_to(FAULT_ROW);
    start_line(session_fault < FAULT_HUNG_UP ? STYLE_BAD : STYLE_HEADING, fault_texts[session_fault].what);
    end_line();
    start_line(STYLE_PLAIN, fault_texts[session_fault].advice);
    end_line();
    start_line(STYLE_PLAIN, session_goodbye_text);
    skip_to(KEYS_ROW);
    start_line(STYLE_DIM, session_state == SESSION_OFFLINE
                              ? "Cursor keys choose a line. RETURN or fire connects. F8 leaves for BASIC."
                              : "It keeps trying. STOP gives up.");
    skip_to(CELLS_ROWS);
    decorate();
}

static void edit(uint8_t key)
{
    char *text = fields[selected].text;
    uint8_t length = strlen(text);

    if (key == KEY_DELETE && length > 0) {
        text[length - 1] = '\0';
    } else if (key > ' ' && key <= '~' && length < fields[selected].most) {
        text[length] = key;
        text[length + 1] = '\0';
    }
}

void connection_screen_take_key(uint8_t key)
{
    /* Whoever starts to mend the form has had enough of waiting. */
    if (session_state != SESSION_OFFLINE && session_fault != FAULT_NONE)
        session_stop_trying();
    if (session_state != SESSION_OFFLINE) {
        if (key == KEY_ESCAPE)
            session_hang_up();
    } else if (key == KEY_ENTER || key == KEY_BUTTON) {
        session_connect();
    } else if (key == KEY_SOUTH || key == '\t') {
        selected = (selected + 1) % FIELD_COUNT;
    } else if (key == KEY_NORTH) {
        selected = (selected + FIELD_COUNT - 1) % FIELD_COUNT;
    } else {
        edit(key);
    }
}
