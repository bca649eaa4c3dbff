/*
 * Writes the snapshot at every prompt of the given games, in each kind of dungeon, for comparing between processors.
 * usage: write-snapshots FILE... >SNAPSHOTS
 */
#include "tests/game/harness.h"
#include "tests/game/recording.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static void write_snapshot(struct harness *harness)
{
    uint8_t snapshot[SNAPSHOT_ROOM];

    fwrite(snapshot, 1, harness_save(harness, snapshot), stdout);
}

int main(int argc, char **argv)
{
    struct recording recording;
    struct harness harness;

    for (int i = 1; i < argc; i++) {
        if (!recording_load(&recording, argv[i]))
            errx(EXIT_FAILURE, "%s: not a recorded game", argv[i]);
        for (enum dungeon_kind kind = 0; kind < DUNGEON_KIND_COUNT; kind++) {
            recording.origin.kind = kind;
            recording.origin.seed[0] = i;
            harness_init(&harness, recording.origin);
            harness.auto_dismiss = false;
            harness.on_frame = write_snapshot;
            harness_play_bytes(&harness, recording.keys, recording.count);
        }
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
