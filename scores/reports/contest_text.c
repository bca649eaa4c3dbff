#include "scores/reports/contest_text.h"

#include "protocol/text.h"
#include <time.h>

const char *contest_text_time(int64_t when, char text[static CONTEST_TEXT_SIZE])
{
    struct tm date = {0};

    gmtime_r(&(time_t){when}, &date);
    strftime(text, CONTEST_TEXT_SIZE, date.tm_sec ? "%Y-%m-%d %H:%M:%S UTC" : "%Y-%m-%d %H:%M UTC", &date);
    return text;
}

const char *contest_text_status(const struct contest *contest, int64_t now, char text[static CONTEST_TEXT_SIZE])
{
    static const char *const openings[] = {[CONTEST_SCHEDULED] = "opens",
                                           [CONTEST_OPEN] = "open until",
                                           [CONTEST_CLOSING] = "checking its last games since",
                                           [CONTEST_CLOSED] = "closed"};
    enum contest_state state = contests_state_at(contest, now);

    text[0] = '\0';
    text_append(text, CONTEST_TEXT_SIZE, "%s %s", contest->cancelled ? "cancelled" : openings[state],
                CONTEST_TIME(state == CONTEST_SCHEDULED ? contest->starts : contest->ends));
    return text;
}

const char *contest_text_rules(const struct contest *contest, char text[static CONTEST_TEXT_SIZE])
{
    text_copy(text, CONTEST_TEXT_SIZE,
              contest->same_dungeon ? "The same dungeon for all, " : "A dungeon of your own, ");
    if (contest->tries == UNLIMITED_TRIES)
        text_append(text, CONTEST_TEXT_SIZE, "any number of tries, ");
    else
        text_append(text, CONTEST_TEXT_SIZE, "%d %s each, ", contest->tries, contest->tries == 1 ? "try" : "tries");
    text_append(text, CONTEST_TEXT_SIZE, contest->invited ? "by invitation." : "open to named players.");
    return text;
}
