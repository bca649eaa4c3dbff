#include "clients/terminal/keyring.h"

#include "clients/terminal/state.h"
#include "protocol/text.h"
#include <string.h>

enum { MOST_KEYS = 100, RING_SIZE = MOST_KEYS * (CELLS_PLAY_KEY_MAX + 1) + 1 };
static const char separators[] = "\r\n";

bool keyring_recall(const struct destination *server, const char *list, int place,
                    char key[static CELLS_PLAY_KEY_MAX + 1])
{
    char ring[RING_SIZE];
    bool readable = state_read(server, list, ring, sizeof ring);
    const char *line = ring;

    for (int i = 0; i < place; i++) {
        line += strcspn(line, separators);
        line += strspn(line, separators);
    }
    text_sanitize(key, CELLS_PLAY_KEY_MAX + 1, line, strcspn(line, separators));
    return readable;
}

bool keyring_add(const struct destination *server, const char *list, const char *key)
{
    char before[RING_SIZE], after[RING_SIZE] = "", *rest = before;

    if (!state_read(server, list, before, sizeof before))
        return false;
    text_append(after, sizeof after, "%s\n", key);
    for (int count = 1; count < MOST_KEYS; count++) {
        const char *earlier = strtok_r(rest, separators, &rest);

        if (!earlier)
            break;
        if (strcmp(earlier, key) != 0)
            text_append(after, sizeof after, "%s\n", earlier);
    }
    return state_write(server, list, after);
}
