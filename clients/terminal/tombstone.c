#include "clients/terminal/tombstone.h"

#include "protocol/channel/options.h"
#include "protocol/text.h"
#include "protocol/view/epitaph.h"
#include <err.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MONSTER_KINDS = 'Z' - 'A' + 1, MOST_GOLD = 100, AMULET_DEPTH = 26 };

static struct result make_up_death(void)
{
    return (struct result){.ending = ENDING_KILLED,
                           .killer = 'A' + arc4random_uniform(MONSTER_KINDS),
                           .gold = 1 + (int)arc4random_uniform(MOST_GOLD),
                           .depth = 1 + (int)arc4random_uniform(AMULET_DEPTH)};
}

void tombstone_print(const char *rogueopts)
{
    const struct passwd *user = getpwuid(getuid());
    struct result result = make_up_death();
    struct options options = default_options;
    struct entries stone = {0};
    char text[EPITAPH_SENTENCE_SIZE];

    if (user)
        text_sanitize(options.name, sizeof options.name, user->pw_name, strlen(user->pw_name));
    if (!options_parse(&options, rogueopts, text, sizeof text))
        warnx("ROGUEOPTS: %s", text);
    if (options.on[OPTION_TOMBSTONE])
        epitaph_draw_tombstone(&stone, options.name, &result, time(NULL));
    FOR_EACH_ENTRY (line, &stone)
        puts(line->text);
    printf("%s (Made up, and not ranked.)\n", epitaph_sentence(&result, text));
}
