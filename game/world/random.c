#include "game/world/random.h"

#include "game/state.h"
#include <sodium/crypto_stream_chacha20.h>
#include <string.h>

void random_init(struct random *random, const struct origin *origin)
{
    *random = (struct random){.kind = origin->kind, .state = origin->dungeon};
    memcpy(random->own.seed, origin->seed, SEED_SIZE);
    memcpy(random->shared.seed, origin->shared_seed, SEED_SIZE);
}

void random_begin_shared(struct game *game, uint32_t stream)
{
    struct random *random = &game->random;

    random->sharing = random->kind == DUNGEON_SHARED;
    random->shared.number = stream;
    random->shared.drawn = 0;
}

void random_end_shared(struct game *game)
{
    game->random.sharing = false;
}

static uint32_t draw_chacha20(struct stream *stream)
{
    static const uint8_t zeros[sizeof stream->block];
    const uint8_t *word = stream->block[stream->drawn % RANDOM_BLOCK_WORDS];

    if (word == stream->block[0] || !stream->block_ready) {
        uint8_t nonce[crypto_stream_chacha20_NONCEBYTES] = {stream->number, stream->number >> 8, stream->number >> 16,
                                                            stream->number >> 24};

        crypto_stream_chacha20_xor_ic((uint8_t *)stream->block, zeros, sizeof zeros, nonce,
                                      stream->drawn / RANDOM_BLOCK_WORDS, stream->seed);
    }
    stream->block_ready = true;
    stream->drawn++;
    return word[0] | word[1] << 8 | word[2] << 16 | (uint32_t)word[3] << 24;
}

static uint32_t draw_classic(struct random *random)
{
    random->state = random->state * 11109 + 13849;
    return random->state >> 16;
}

static uint32_t draw_own(struct random *random)
{
    return random->kind == DUNGEON_NUMBERED ? draw_classic(random) : draw_chacha20(&random->own);
}

int random_below(struct game *game, int range)
{
    struct random *random = &game->random;

    if (range <= 0)
        return 0;
    return (int)((random->sharing ? draw_chacha20(&random->shared) : draw_own(random)) % (uint32_t)range);
}

bool random_own_percent(struct game *game, int chance)
{
    return (int)(draw_own(&game->random) % 100) < chance;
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
