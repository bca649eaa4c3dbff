/* What is kept beyond the CPU's 64 KB, as banks and offsets. Banks 2 and 3 hold the ROM, and are left alone. */
#ifndef CLIENTS_MEGA65_MACHINE_FAR_MEMORY_H
#define CLIENTS_MEGA65_MACHINE_FAR_MEMORY_H

/* Its first 8 KB belong to the ROM's DOS, and its last 2 KB are colour memory. */
#define SCREEN_BANK 1
#define FAR_SCREEN 0x2000U
#define FAR_DRAFT_SCREEN 0x3000U
#define FAR_DRAFT_COLORS 0x4000U
#define FAR_FONT 0x5000U
#define FAR_MAP 0x6000U
#define FAR_MINIMAP 0x7000U
#define FAR_WIDE_LETTERS 0x8000U
#define FAR_WIDE_STANDOUT_LETTERS 0xb000U

/* This bank and the next hold the tiles. */
#define TILE_BANK 4

/* A full-colour character is 64 bytes, a byte a pixel, and its number says where they are. */
#define CHARACTER_SIZE 64
#define CHARACTER_AT(bank, offset) ((bank) * (0x10000L / CHARACTER_SIZE) + (offset) / CHARACTER_SIZE)

#endif
