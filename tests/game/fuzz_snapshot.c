/*
 * A damaged snapshot is refused, or else is safe to play on. An input is a list of damages, to be done to the snapshot
 * of a busy game, and then the play that follows.
 */
#include "game/capped_sum.h"
#include "game/snapshot.h"
#include "tests/fuzz/fuzz.h"
#include "tests/game/random_player.h"
#include <string.h>

enum { DAMAGE_SIZE = 4, MOST_DAMAGES = 8, LONGEST_NUMBER = 10 };

/* Swaps the number at some place for another, which leaves the fields after it in step. Returns the new size. */
static size_t damage(uint8_t *snapshot, size_t size, const uint8_t how[static DAMAGE_SIZE])
{
    static const int64_t limits[] = {0, INT8_MAX, INT16_MAX, UINT16_MAX, SUM_CAP, INT32_MAX, UINT32_MAX, INT64_MAX};
    size_t place = how[0] | how[1] << 8, start, end;
    int64_t value = how[2] & 8 ? how[3] : limits[how[2] % COUNT_OF(limits)] ^ (how[3] & 3);
    uint8_t number[LONGEST_NUMBER];
    struct wire wire = wire_writer(number, sizeof number);

    /* The map and the screen fill the middle, and the fields that steer the rules lie near the two ends. */
    start = end = how[2] & 16 ? place % size : how[2] & 32 ? place % 700 : size - 1 - place % 1500;
    while (snapshot[end] & 0x80 && end + 1 < size)
        end++;
    end++;
    wire_number(&wire, value, 0, INT64_MAX);
    memmove(snapshot + start + wire.used, snapshot + end, size - end);
    memcpy(snapshot + start, number, wire.used);
    return size - (end - start) + wire.used;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t snapshot[SNAPSHOT_ROOM];
    size_t snapshot_size, damages = size > 0 ? 1 + data[0] % MOST_DAMAGES : 1, head = 1 + damages * DAMAGE_SIZE;
    struct random_player player;

    if (size < head)
        return 0;
    random_player_init(&player, data + head, size - head);
    player.harness.game.wizard = true;
    player.harness.generate_input = NULL;
    if (harness_play(&player.harness, "\tC=1nC/5C!1C!6C?1Phlthe9\x04"))
        return 0;
    REQUIRE((snapshot_size = harness_save(&player.harness, snapshot)) > 0);
    for (size_t i = 0; i < damages; i++)
        snapshot_size = damage(snapshot, snapshot_size, data + 1 + i * DAMAGE_SIZE);

    random_player_init(&player, data + head, size - head);
    if (snapshot_load(&player.harness.game, snapshot, snapshot_size))
        random_player_play(&player);
    return 0;
}
