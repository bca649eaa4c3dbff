#include "server/web/pages/connect_page.h"

#include "server/base/route.h"
#include "server/web/pages/layout.h"
#include <stdio.h>

struct way {
    const char *label, *advice;
};

static const struct way by_ssh = {"SSH", "Encrypted. Any SSH key will do, and the server knows you by it from then on. "
                                         "If you have none, run ssh-keygen first."};

static const struct way by_route[ROUTE_COUNT] = {
    [ROUTE_TELNET] = {"Telnet", "Any telnet client, or PuTTY. Others on the way can read it, so it takes no password."},
    [ROUTE_TLS] = {"Telnet, encrypted", "For a telnet client that speaks TLS."},
    [ROUTE_RAW] = {"A modem or a serial terminal",
                   "No telnet commands are sent. With nc, you type a line at a time, which suits a screen reader."},
    [ROUTE_PETSCII40] = {"Commodore 64, 40 columns", "Type this to a Wi-Fi modem, in a PETSCII terminal program."},
    [ROUTE_PETSCII80] = {"Commodore 128, 80 columns", "The same, for a PETSCII terminal that has 80 columns."},
    [ROUTE_CELLS] = {"The MEGA65 client, or a bot", "The address for a program that speaks the cells protocol."},
    [ROUTE_CELLS_TLS] = {"The rogue command, encrypted", "It comes with rogued, and remembers your play key."},
    [ROUTE_HTTPS] = {"A browser, encrypted", "This site, where you can also use a password."},
};

static void write_way(struct evbuffer *out, const struct way *way, const char *command, bool with_advice)
{
    html(out, "<div><dt>%s</dt><dd><code>%s</code></dd>", way->label, command);
    if (with_advice)
        html(out, "<dd>%s</dd>", way->advice);
    html(out, "</div>\n");
}

void connect_page_write_routes(const struct render_job *render, bool with_advice)
{
    struct evbuffer *out = render->response.body;
    char line[INSTRUCTION_SIZE];

    html(out, "<p>Every way leads to the same dungeon. Your play key carries your game from one to another.</p>"
              "<dl class=\"routes\"><div><dt>This browser</dt><dd><a href=\"/play\">Play now</a></dd></div>");
    if (render->ssh_user[0]) {
        snprintf(line, sizeof line, "ssh %s@%s", render->ssh_user, render->query.host);
        write_way(out, &by_ssh, line, with_advice);
    }
    for (enum route_id route = 0; route < ROUTE_COUNT; route++)
        if (by_route[route].label && render->ports[route] != 0)
            write_way(out, &by_route[route],
                      route_instruction(&routes[route], render->query.host, render->ports[route], line), with_advice);
    if (render->has_mega65)
        html(out, "<div><dt>MEGA65, set to dial this server</dt><dd><a href=\"/mega65/rogue.d81\">rogue.d81</a> or "
                  "<a href=\"/mega65/rogue.prg\">rogue.prg</a></dd></div>");
    html(out, "</dl>");
}

static void write_mega65(struct evbuffer *out)
{
    layout_open_panel(out, "On a MEGA65", true);
    html(out, "<ol class=\"steps\">"
              "<li>Plug the MEGA65 into your router with an Ethernet cable. It needs core 0.96 or later.</li>"
              "<li>Copy <a href=\"/mega65/rogue.d81\">rogue.d81</a> to its SD card.</li>"
              "<li>Type <kbd>MOUNT \"ROGUE.D81\"</kbd>, and then <kbd>BOOT</kbd>. It dials this server.</li></ol>"
              "<p>Or, with DIP switch 2 on, press <kbd>SHIFT</kbd>+<kbd>&pound;</kbd>, and send "
              "<a href=\"/mega65/rogue.prg\">rogue.prg</a> with M65Connect or <code>etherload -r rogue.prg</code>.</p>"
              "<p class=\"hint\">The client has been played in an emulator, but not on a real MEGA65. "
              "These steps follow the machine's manuals.</p>");
    layout_close_panel(out);
}

void connect_page_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;

    (void)database;
    layout_open(out, &render->club, SECTION_NONE, "Ways in");
    layout_open_panel(out, "What to type", true);
    connect_page_write_routes(render, true);
    layout_close_panel(out);
    if (render->has_mega65)
        write_mega65(out);
    layout_open_panel(out, "Taking your game along", true);
    html(out, "<p>In the lobby, <kbd>a</kbd> opens your account, where you can make a play key for another device. "
              "On that one, press <kbd>k</kbd> in the lobby and type the key.</p>");
    layout_close_panel(out);
    layout_close(out, &render->club);
}
