#include "clients/terminal/console.h"

#include "clients/terminal/report_error.h"
#include "protocol/terminal/terminfo.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unibilium.h>
#include <unistd.h>

/* Ignores errors: the next read notices a terminal that has gone. An earlier program may have left the terminal
 * non-blocking. */
static void put(const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(STDOUT_FILENO, (const char *)bytes + done, size - done);

        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

/* Rounds up, since it only sets the padding, and too much padding is harmless. */
static int baud_at_most(const struct termios *modes)
{
    return cfgetospeed(modes) <= B2400 ? 2400 : cfgetospeed(modes) <= B9600 ? 9600 : 38400;
}

static void find_alternate_screen(struct console *console)
{
    unibi_term *entry = unibi_from_term(console->terminal.name);
    const char *enter = entry ? unibi_get_str(entry, unibi_enter_ca_mode) : NULL;
    const char *leave = entry ? unibi_get_str(entry, unibi_exit_ca_mode) : NULL;

    if (enter && leave && !strstr(enter, "$<") && !strstr(leave, "$<")) {
        text_copy(console->enter, sizeof console->enter, enter);
        text_copy(console->leave, sizeof console->leave, leave);
    }
    if (entry)
        unibi_destroy(entry);
}

bool console_open(struct console *console, enum walls walls)
{
    const char *name = getenv("TERM"), *no_color = getenv("NO_COLOR");
    struct terminal *terminal = &console->terminal;

    if (tcgetattr(STDIN_FILENO, &console->before) != 0 || !isatty(STDOUT_FILENO))
        return report_error("playing needs a terminal. (Through ssh, give no command, or add -t.)");
    if (name)
        text_sanitize(terminal->name, sizeof terminal->name, name, strlen(name));
    if (terminfo_read(terminal, baud_at_most(&console->before)))
        find_alternate_screen(console);
    else
        *terminal = terminal_ansi; /* A terminal too new for this terminfo is surely ANSI. */
    if (!terminal_has_screen(terminal))
        return report_error("a \"%s\" terminal cannot move its cursor. Set TERM, or play in lines by telnet.",
                            terminal->name);
    console->setup = (struct paint_setup){.terminal = terminal, .monochrome = no_color && no_color[0], .walls = walls};
    return true;
}

void console_measure(struct console *console)
{
    struct winsize window = {0};

    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    console->setup.columns = window.ws_col > 0 ? window.ws_col : console->terminal.columns;
    console->setup.rows = window.ws_row > 0 ? window.ws_row : console->terminal.rows;
    painter_reset(&console->painter, console->setup);
}

static void restore_screen(const struct console *console)
{
    const struct terminal *terminal = &console->terminal;

    put(terminal->plain.bytes, terminal->plain.length);
    put(terminal->clear.bytes, terminal->clear.length);
    put(console->leave, strlen(console->leave));
}

/* Leaves the modes alone if a shell has already set its own. */
static void restore_after_crash(const void *argument)
{
    const struct console *console = argument;
    struct termios now;

    if (tcgetattr(STDIN_FILENO, &now) == 0 && now.c_lflag == console->raw.c_lflag)
        tcsetattr(STDIN_FILENO, TCSANOW, &console->before);
    restore_screen(console);
}

void console_take_over(struct console *console)
{
    if (!console->taken) {
        tcdrain(STDOUT_FILENO); /* A job in the background stops here, before it can read the shell's modes. */
        tcgetattr(STDIN_FILENO, &console->before);
        console->raw = console->before;
        cfmakeraw(&console->raw);
        /* A serial terminal needs its parity and its flow control. */
        console->raw.c_cflag = console->before.c_cflag;
        console->raw.c_iflag |= console->before.c_iflag & (IXON | ISTRIP);
        console->restorer = tty_restorer_start(restore_after_crash, console);
        put(console->enter, strlen(console->enter));
        console->taken = true;
    }
    tcsetattr(STDIN_FILENO, TCSADRAIN, &console->raw);
}

void console_restore(struct console *console)
{
    if (!console->taken)
        return;
    restore_screen(console);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &console->before); /* Keys meant for the game must not reach a shell. */
    tty_restorer_stop(console->restorer);
    console->taken = false;
}

void console_paint(struct console *console, const struct screen *screen, uint32_t rows)
{
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    painter_paint(&console->painter, screen, rows, &wire);
    put(bytes, wire.used);
}
