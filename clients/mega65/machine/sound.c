#include "clients/mega65/machine/sound.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/registers.h"
#include "protocol/cells/format.h"
#include <stddef.h>

/* The registers of a SID's first voice, and its volume. */
enum { PITCH_HIGH = 1, PULSE_WIDTH_HIGH = 3, CONTROL = 4, SUSTAIN_RELEASE = 6, VOLUME = 24 };
enum { GATE = 0x01, TRIANGLE = 0x10, SAWTOOTH = 0x20, PULSE = 0x40, NOISE = 0x80 };

/* Most important first. A pitch is in steps of about 15 Hz, and 0 ends the tune. */
static const struct tune {
    uint8_t sound, waveform, note_length;
    uint8_t pitches[7];
} tunes[] = {{CELLS_SOUND_DEATH, SAWTOOTH, MILLISECONDS(200), {20, 19, 15, 13, 10, 10, 0}},
             {CELLS_SOUND_STAIRS, TRIANGLE, MILLISECONDS(100), {44, 35, 29, 22, 0}},
             {CELLS_SOUND_GOLD, PULSE, MILLISECONDS(50), {70, 88, 105, 140, 0}},
             {CELLS_SOUND_HURT, SAWTOOTH, MILLISECONDS(50), {9, 6, 0}},
             {CELLS_SOUND_HIT, NOISE, MILLISECONDS(50), {60, 25, 0}}};
#define TUNES_END (tunes + sizeof tunes / sizeof tunes[0])

bool sound_is_muted;

static const struct tune *playing;
static uint8_t note;
static uint16_t note_ends;

static void set(uint8_t offset, uint8_t value)
{
    SID_LEFT[offset] = value;
    SID_RIGHT[offset] = value;
}

static void stop(void)
{
    if (playing)
        set(CONTROL, playing->waveform);
    playing = NULL;
}

void sound_start(void)
{
    uint8_t offset;

    for (offset = 0; offset != VOLUME; ++offset)
        set(offset, 0);
    set(PULSE_WIDTH_HIGH, 0x08);
    set(SUSTAIN_RELEASE, 0xa4);
    set(VOLUME, 0x0f);
}

void sound_poll(void)
{
    uint8_t pitch;

    if (!playing || !CLOCK_REACHED(note_ends))
        return;
    pitch = playing->pitches[note];
    if (pitch == 0) {
        stop();
        return;
    }
    set(PITCH_HIGH, pitch);
    set(CONTROL, playing->waveform | GATE);
    ++note;
    note_ends += playing->note_length;
}

void sound_play(uint8_t sounds)
{
    const struct tune *tune;

    if (sound_is_muted)
        return;
    for (tune = tunes; tune != TUNES_END; ++tune) {
        if (sounds & tune->sound) {
            stop();
            playing = tune;
            note = 0;
            note_ends = clock_now;
        }
        if (tune == playing)
            return;
    }
}

void sound_switch_mute(void)
{
    sound_is_muted = !sound_is_muted;
    stop();
}
