/*
 * mega65-model PROGRAM hardware|nexys|xemu pal|ntsc
 *
 * Takes a command a line, with its bytes in hexadecimal. Time passes only in `run`.
 *   run              one video frame; prints `sent` and `voice` lines as they happen, then `ran`
 *   look             prints `characters` and `colors`, then `looked`
 *   photograph       prints `pixels`
 *   banks COUNT      leaves the machine with so many times 64 KB
 *   cycles           prints `cycles`: the count now, and when the screen was last drawn on
 *   deliver FRAME    key CODE+MODIFIERS    joystick PORT2+PORT1    mac ADDRESS    restore
 *   hold ARROWS+MODIFIERS    cable 00|01    mount PATH    fault DISK_FAULT+TORN_AT
 * If the program resets the machine or the power fails, the model prints `reset` or `off`, and ends.
 */
#include "tests/mega65/model/machine.h"
#include "tests/mega65/model/video.h"
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t parse_hex(uint8_t *bytes, size_t size, const char *text)
{
    size_t length = 0;

    for (; text && text[0] && text[1] && length < size; text += 2)
        bytes[length++] = strtol((char[]){text[0], text[1], '\0'}, NULL, 16);
    return length;
}

static void obey(struct machine *machine, const char *command, const char *argument)
{
    uint8_t bytes[NIC_BUFFER_SIZE] = {0};
    size_t length = parse_hex(bytes, sizeof bytes, argument);

    if (strcmp(command, "run") == 0) {
        machine_run_frame(machine);
        puts("ran");
    } else if (strcmp(command, "look") == 0) {
        video_print_cells(machine);
        puts("looked");
    } else if (strcmp(command, "photograph") == 0) {
        video_print_pixels(machine);
    } else if (strcmp(command, "banks") == 0) {
        machine->ram_size = bytes[0] << 16;
    } else if (strcmp(command, "cycles") == 0) {
        printf("cycles %016" PRIx64 "%016" PRIx64 "\n", machine->cycles, machine->drawn_at);
    } else if (strcmp(command, "deliver") == 0) {
        nic_deliver(machine, bytes, length);
    } else if (strcmp(command, "key") == 0) {
        machine_type(machine, (struct typed_key){bytes[0], bytes[1]});
    } else if (strcmp(command, "joystick") == 0) {
        memcpy(machine->joysticks, bytes, sizeof machine->joysticks);
    } else if (strcmp(command, "hold") == 0) {
        machine->held_arrows = bytes[0];
        machine->held_modifiers = bytes[1];
    } else if (strcmp(command, "cable") == 0) {
        machine->nic.is_unplugged = !bytes[0];
    } else if (strcmp(command, "mount") == 0) {
        disk_mount(&machine->disk, (const char *)bytes);
    } else if (strcmp(command, "fault") == 0) {
        machine->disk.fault = bytes[0];
        machine->disk.torn_at = bytes[1] << 8 | bytes[2];
    } else if (strcmp(command, "mac") == 0) {
        memcpy(machine->nic.mac, bytes, NIC_MAC_SIZE);
    } else if (strcmp(command, "restore") == 0) {
        cpu_raise_nmi(machine);
    } else {
        errx(EXIT_FAILURE, "unknown command: %s", command);
    }
    fflush(stdout);
}

static enum nic_kind parse_kind(const char *name)
{
    return strcmp(name, "xemu") == 0 ? NIC_XEMU : strcmp(name, "nexys") == 0 ? NIC_NEXYS : NIC_HARDWARE;
}

int main(int count, char **arguments)
{
    struct machine machine = {.seed = getpid()};
    uint8_t program[0x10000] = {0};
    char line[2 * NIC_BUFFER_SIZE + 32];

    if (count != 4)
        errx(EXIT_FAILURE, "usage: mega65-model PROGRAM hardware|nexys|xemu pal|ntsc");

    FILE *file = fopen(arguments[1], "rb");

    if (!file)
        err(EXIT_FAILURE, "%s", arguments[1]);
    machine_start(&machine, program, fread(program, 1, sizeof program - 1, file), parse_kind(arguments[2]),
                  strcmp(arguments[3], "ntsc") == 0);
    fclose(file);
    while (fgets(line, sizeof line, stdin)) {
        char *argument = line;
        const char *command = strsep(&argument, " \n");

        obey(&machine, command, argument);
    }
    return EXIT_SUCCESS;
}
