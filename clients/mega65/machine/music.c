#include "clients/mega65/machine/music.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/sid.h"
#include <stdbool.h>

enum { VOICE_COUNT = 3, STEP = MILLISECONDS(200), GAP = MILLISECONDS(40), OCTAVE = 12 };

/*
 * Eight bars in D minor and 6/8, with a character for each quaver. A letter is a note, in semitones from `a`, which is
 * an A, and a dash holds it.
 */
static const struct voice {
    const char *notes;
    uint8_t waveform, octaves_down, attack_decay, sustain_release;
} voices[VOICE_COUNT] = {{"f-im-rp-nm--n-mk-ih-km--f-im-ru-tr-nm-kq-tr-----", SID_PULSE, 2, 0x19, 0x89},
                         {"f--m--d--i--b--k--a--e--f--d--b--k--m--a--f-----", SID_SAWTOOTH, 4, 0x0a, 0x69},
                         {"fimrmidimpmibfknkfaehmhefimrmibfinifaehkhefim---", SID_TRIANGLE, 2, 0x08, 0x59}};

/* From A at 880 Hz. */
static const uint16_t pitches[OCTAVE] = {14764, 15642, 16572, 17557, 18601, 19708,
                                         20879, 22121, 23436, 24830, 26306, 27871};

static bool is_playing, is_in_gap;
static uint8_t step;
static uint16_t due;

void music_play(void)
{
    is_playing = is_in_gap = true;
    step = 0;
    due = clock_now;
}

static void start_note(uint8_t base, register const struct voice *voice, uint8_t semitones)
{
    uint16_t pitch = pitches[semitones % OCTAVE] << semitones / OCTAVE >> voice->octaves_down;

    sid_set(base + SID_PITCH_LOW, pitch);
    sid_set(base + SID_PITCH_HIGH, pitch >> 8);
    sid_set(base + SID_ATTACK_DECAY, voice->attack_decay);
    sid_set(base + SID_SUSTAIN_RELEASE, voice->sustain_release);
    sid_set(base + SID_CONTROL, voice->waveform | SID_GATE);
}

/* A note is let go a little before the next, so that each is struck anew. */
static void play_voices(void)
{
    register const struct voice *voice = voices;
    uint8_t base, note;

    for (base = 0; base != VOICE_COUNT * SID_VOICE_SIZE; base += SID_VOICE_SIZE, ++voice) {
        note = is_playing ? voice->notes[step] : '\0';
        if (note >= 'a' && is_in_gap)
            start_note(base, voice, note - 'a');
        else if (note != '-')
            sid_set(base + SID_CONTROL, voice->waveform);
    }
}

void music_stop(void)
{
    if (!is_playing)
        return;
    is_playing = false;
    play_voices();
}

void music_poll(void)
{
    if (!is_playing || !CLOCK_REACHED(due))
        return;
    play_voices();
    if (voices[0].notes[step] == '\0')
        is_playing = false;
    step += is_in_gap;
    due += is_in_gap ? STEP - GAP : GAP;
    is_in_gap = !is_in_gap;
}
