#include "game/world/random.h"

#include "game/state.h"
#include <sodium/crypto_stream_chacha20.h>
#include <string.h>

void random_init(struct random *random, const struct origin *origin)
{
    *random = (struct random){.numbered = origin->numbered, .state = origin->dungeon};
    memcpy(random->seed, origin->seed, sizeof random->seed);
}

static uint32_t draw_chacha20(struct random *random)
{
    static const uint8_t nonce[crypto_stream_chacha20_NONCEBYTES], zeros[sizeof random->block];
    const uint8_t *word = random->block[random->drawn % RANDOM_BLOCK_WORDS];

    if (word == random->block[0] || !random->block_ready)
        crypto_stream_chacha20_xor_ic((uint8_t *)random->block, zeros, sizeof zeros, nonce,
                                      random->drawn / RANDOM_BLOCK_WORDS, random->seed);
    random->block_ready = true;
    random->drawn++;
    return word[0] | word[1] << 8 | word[2] << 16 | (uint32_t)word[3] << 24;
}

static uint32_t draw_classic(struct random *random)
{
    random->state = random->state * 11109 + 13849;
    return random->state >> 16;
}

int random_below(struct game *game, int range)
{
    if (range <= 0)
        return 0;
    return (int)((game->random.numbered ? draw_classic(&game->random) : draw_chacha20(&game->random)) %
                 (uint32_t)range);
}

int random_roll(struct game *game, int count, int sides)
{
    int total = count;

    for (int i = 0; i < count; i++)
        total += random_below(game, sides);
    return total;
}

int random_spread(struct game *game, int mean)
{
    return mean - mean / 20 + random_below(game, mean / 10);
}
