#include "clients/terminal/command_line.h"

#include "clients/terminal/gateway.h"
#include "clients/terminal/report_error.h"
#include "protocol/cells/format.h"
#include "protocol/locations.h"
#include "protocol/text.h"
#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void command_line_print_help(void)
{
    puts("usage: rogue [OPTION]... [HOST[:PORT]]\n\n"
         "Plays Rogue on this machine's server, or by TLS on HOST (port " DESTINATION_DEFAULT_PORT ").\n\n"
         "  -r, --resume\n      Go straight back to your game in progress.\n"
         "  -s, --scores\n      Print the top scores.\n"
         "  -d, --die\n      Print a made-up tombstone. It needs no server, and is not ranked.\n"
         "  --utf8\n      Draw walls as lines.\n"
         "  --fingerprint SHA256\n      Accept only the certificate with this fingerprint, and remember it.\n"
         "  --data DIR\n      Play on the server of this machine that has this data folder.\n"
         "  --socket PATH\n      Play on the server of this machine that has this local.socket.\n"
         "  --gateway\n      For sshd: pass on the client that it names.\n"
         "  -h, --help\n      Print this.\n"
         "  --version\n      Print the version.");
}

static bool take_flag(struct command_line *args, int flag)
{
    switch (flag) {
    case 'r':
        args->resume = true;
        break;
    case 's':
        args->action = ACTION_SCORES;
        break;
    case 'd':
        args->action = ACTION_TOMBSTONE;
        break;
    case 'h':
        args->action = ACTION_HELP;
        break;
    case 'V':
        args->action = ACTION_VERSION;
        break;
    case 'U':
        args->walls = WALLS_UTF8;
        break;
    case 'F':
        args->server.fingerprint = optarg;
        break;
    case 'D':
        snprintf(args->server.socket, sizeof args->server.socket, "%s/" SOCKET_IN_DATA, optarg);
        break;
    case 'S':
        text_copy(args->server.socket, sizeof args->server.socket, optarg);
        if (!optarg[0])
            return report_error("--socket needs a PATH");
        break;
    case 'G':
        args->gateway = true;
        break;
    default:
        return report_error("--help lists the options");
    }
    return true;
}

static bool take_play_key(struct command_line *args, const char *key)
{
    int length = 0;

    while (text_is_printable(key[length]))
        length++;
    if (key[length] != '\0' || length > CELLS_PLAY_KEY_MAX)
        return report_error("ROGUE_KEY must be plain ASCII, and no longer than %d characters", CELLS_PLAY_KEY_MAX);
    args->play_key = key;
    return true;
}

/* Keeps each setting of ROGUEOPTS that a hello can carry, and notes the others. */
static void take_options(struct command_line *args, const char *text)
{
    enum { QUOTED_SIZE = 24 };

    for (text += strspn(text, ","); *text != '\0'; text += strspn(text, ",")) {
        size_t length = strcspn(text, ","), used = strlen(args->options);
        char setting[sizeof args->options], quoted[QUOTED_SIZE];
        bool fits = used + (used > 0) + length <= CELLS_OPTIONS_MAX;

        for (size_t i = 0; fits && i < length; i++) {
            setting[i] = isspace((unsigned char)text[i]) ? ' ' : text[i];
            fits = text_is_printable(setting[i]);
        }
        text_sanitize(quoted, sizeof quoted, text, length);
        if (fits)
            text_append(args->options, sizeof args->options, "%s%.*s", used > 0 ? "," : "", (int)length, setting);
        else
            text_append(args->left_out, sizeof args->left_out, " \"%s\"", quoted);
        text += length;
    }
}

static bool take_operands(struct command_line *args, int count, char **words)
{
    if (count == 0 && args->server.fingerprint)
        return report_error("--fingerprint needs a HOST");
    if (count == 0)
        return true;
    if (count > 1)
        return report_error("give one HOST, with its port after a colon: %s:%s", words[0], words[1]);
    if (args->server.socket[0] || args->gateway)
        return report_error("--data, --socket and --gateway are for this machine, and take no HOST");
    return destination_parse(&args->server, words[0]);
}

bool command_line_parse(struct command_line *args, int count, char **arguments)
{
    static const struct option flags[] = {
        {"resume", no_argument, NULL, 'r'},
        {"scores", no_argument, NULL, 's'},
        {"die", no_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {"utf8", no_argument, NULL, 'U'},
        {"fingerprint", required_argument, NULL, 'F'},
        {"data", required_argument, NULL, 'D'},
        {"socket", required_argument, NULL, 'S'},
        {"gateway", no_argument, NULL, 'G'},
        {0},
    };
    const char *options = getenv("ROGUEOPTS"), *play_key = getenv("ROGUE_KEY");

    *args = (struct command_line){0};
    for (int flag; (flag = getopt_long(count, arguments, "rsdh", flags, NULL)) != -1;)
        if (!take_flag(args, flag))
            return false;
    if (!take_operands(args, count - optind, arguments + optind))
        return false;
    take_options(args, options ? options : "");
    if (!take_play_key(args, play_key ? play_key : ""))
        return false;
    if (args->gateway)
        return gateway_find_client(&args->server);
    return true;
}
