/* Builds a server's address, and perhaps a play key, into a copy of the MEGA65 client. */
#ifndef PROTOCOL_MEGA65_IMAGE_H
#define PROTOCOL_MEGA65_IMAGE_H

#include <stddef.h>
#include <stdint.h>

/*
 * `image` holds rogue.prg or rogue.d81, patched before or not. `play_key` may be NULL.
 * Returns NULL, or a constant phrase that says what is wrong, in which case the image is unchanged.
 */
const char *mega65_patch_image(uint8_t *image, size_t size, const char *host, int port, const char *play_key);

#endif
