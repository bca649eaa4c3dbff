#include "server/control/contest_options.h"

#include "protocol/text.h"
#include "server/control/command.h"
#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_TRIES = 1000000, LARGEST_AMOUNT = 100000000, NO_TIME = -1 };

/* The end of the year 9999. */
#define LAST_TIME INT64_C(253402300799)

/* "+30s", "+90m", "+2d", or several together, as in "+1h30m". */
static int64_t parse_delay(const char *text, int64_t now)
{
    static const char units[] = "smhdw";
    static const int seconds[] = {1, 60, 60 * 60, 24 * 60 * 60, 7 * 24 * 60 * 60};

    do {
        char *end;
        long long amount = strtoll(text, &end, 10);
        const char *unit = *end ? strchr(units, *end) : NULL;

        if (!isdigit((unsigned char)*text) || amount > LARGEST_AMOUNT || !unit || now > LAST_TIME)
            return NO_TIME;
        now += amount * seconds[unit - units];
        text = end + 1;
    } while (*text);
    return now;
}

/* `zone` is what follows the time. With none it is the server's local time, as ISO 8601 has it. */
static int64_t resolve_zone(struct tm date, const char *zone)
{
    struct tm offset = {0}, checked = date;
    const char *end = zone[0] ? strptime(zone, "%z", &offset) : zone;
    int64_t in_utc = timegm(&checked);

    if (!end || *end || checked.tm_mday != date.tm_mday) /* The last is for such as the 30th of February. */
        return NO_TIME;
    date.tm_isdst = -1;
    return zone[0] ? in_utc - offset.tm_gmtoff : mktime(&date);
}

static int64_t parse_date(const char *text)
{
    static const char *const formats[] = {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M",
                                          "%Y%m%dT%H%M%S",     "%Y%m%dT%H%M",    "%Y-%m-%d"};

    for (int i = 0; i < COUNT_OF(formats); i++) {
        struct tm date = {0};
        const char *rest = strptime(text, formats[i], &date);

        if (rest && *rest == '.' && strchr(formats[i], 'S')) /* A fraction of a second is dropped. */
            rest += 1 + strspn(rest + 1, "0123456789");
        if (rest)
            return resolve_zone(date, strcmp(rest, " UTC") == 0 ? "Z" : rest);
    }
    return NO_TIME;
}

static void take_time(struct command *command, const char *text, int64_t now, int64_t *when)
{
    if (strcmp(text, "now") == 0)
        *when = now;
    else
        *when = text[0] == '+' ? parse_delay(text + 1, now) : parse_date(text);
    if (*when < 0 || *when > LAST_TIME)
        command_fail(command,
                     "\"%s\" is not a time: give one such as 2027-03-06T19:00Z, 2027-03-06T19:00+01:00, now, +30s, "
                     "+90m or +2d",
                     text);
}

static void take_tries(struct command *command, const char *text, struct contest *contest)
{
    long long tries;

    if (strcmp(text, "unlimited") == 0)
        contest->tries = UNLIMITED_TRIES;
    else if (text_to_number(text, 1, MOST_TRIES, &tries))
        contest->tries = (int)tries;
    else
        command_fail(command, "--tries takes a number from 1, or unlimited, not \"%s\"", text);
}

static void take_dungeon(struct command *command, const char *text, struct contest *contest)
{
    contest->same_dungeon = strcmp(text, "same") == 0;
    if (!contest->same_dungeon && strcmp(text, "own") != 0)
        command_fail(command, "--dungeon takes same or own, not \"%s\"", text);
}

static void take_name(struct command *command, const char *text, struct contest *contest)
{
    if (contest->name[0])
        command_fail(command, "a contest has one name, so \"%s\" is one word too many", text);
    else if (contests_name_fault(text))
        command_fail(command, "%s", contests_name_fault(text));
    else
        text_copy(contest->name, sizeof contest->name, text);
}

static void take_option(struct command *command, int option, int64_t now, struct contest *contest)
{
    switch (option) {
    case 1:
        take_name(command, optarg, contest);
        break;
    case 'f':
    case 't':
        take_time(command, optarg, now, option == 'f' ? &contest->starts : &contest->ends);
        break;
    case 'd':
        take_dungeon(command, optarg, contest);
        break;
    case 'n':
        take_tries(command, optarg, contest);
        break;
    case 'i':
        contest->invited = true;
        break;
    case ':':
        command_fail(command, "%s needs a value", command->words[optind]);
        break;
    default:
        command_fail(command, "the options are --from, --to, --dungeon, --tries and --invited");
        break;
    }
}

bool contest_options_parse(struct command *command, int64_t now, struct contest *contest)
{
    static const struct option options[] = {
        {"from", required_argument, NULL, 'f'},    {"to", required_argument, NULL, 't'},
        {"dungeon", required_argument, NULL, 'd'}, {"tries", required_argument, NULL, 'n'},
        {"invited", no_argument, NULL, 'i'},       {0}};

    *contest = (struct contest){.starts = NO_TIME, .ends = NO_TIME, .tries = 1, .same_dungeon = true};
    optind = 0; /* Starts afresh. With "-" first, it leaves the words in their order. */
    while (!command->failed) {
        int option = getopt_long(command->word_count - 1, (char *const *)command->words + 1, "-:", options, NULL);

        if (option < 0)
            break;
        take_option(command, option, now, contest);
    }
    if (command->failed)
        return false;
    if (!contest->name[0] || contest->starts == NO_TIME || contest->ends == NO_TIME)
        command_fail(command, "a contest needs a name, --from and --to");
    else if (contest->ends <= contest->starts)
        command_fail(command, "--to must come after --from; a time such as +90m counts from now");
    else if (contest->ends <= now)
        command_fail(command, "--to is in the past");
    return !command->failed;
}
