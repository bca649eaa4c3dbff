#include "clients/mega65/machine/sound.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/music.h"
#include "clients/mega65/machine/sid.h"
#include "protocol/cells/format.h"
#include <stddef.h>

/* Most important first. A pitch is in steps of about 15 Hz, and 0 ends the tune. */
static const struct tune {
    uint8_t sound, waveform, note_length;
    uint8_t pitches[7];
} tunes[] = {{CELLS_SOUND_DEATH, SID_SAWTOOTH, MILLISECONDS(200), {20, 19, 15, 13, 10, 10, 0}},
             {CELLS_SOUND_STAIRS, SID_TRIANGLE, MILLISECONDS(100), {44, 35, 29, 22, 0}},
             {CELLS_SOUND_GOLD, SID_PULSE, MILLISECONDS(50), {70, 88, 105, 140, 0}},
             {CELLS_SOUND_HURT, SID_SAWTOOTH, MILLISECONDS(50), {9, 6, 0}},
             {CELLS_SOUND_HIT, SID_NOISE, MILLISECONDS(50), {60, 25, 0}}};
#define TUNES_END (tunes + sizeof tunes / sizeof tunes[0])

static const struct tune *playing;
static uint8_t note;
static uint16_t note_ends;

void sound_stop(void)
{
    music_stop();
    if (playing)
        sid_set(SID_CONTROL, playing->waveform);
    playing = NULL;
}

void sound_poll(void)
{
    uint8_t pitch;

    music_poll();
    if (!playing || !CLOCK_REACHED(note_ends))
        return;
    pitch = playing->pitches[note];
    if (pitch == 0) {
        sound_stop();
        return;
    }
    sid_set(SID_PITCH_HIGH, pitch);
    sid_set(SID_CONTROL, playing->waveform | SID_GATE);
    ++note;
    note_ends += playing->note_length;
}

void sound_play(uint8_t sounds)
{
    const struct tune *tune;

    for (tune = tunes; tune != TUNES_END; ++tune) {
        if (sounds & tune->sound) {
            sound_stop();
            sid_set(SID_ATTACK_DECAY, 0);
            sid_set(SID_SUSTAIN_RELEASE, 0xa4);
            playing = tune;
            note = 0;
            note_ends = clock_now;
        }
        if (tune == playing)
            return;
    }
}
