/* Keeps the settings and the choices from one power-on to the next, in a file reserved on the client's own disk. */
#ifndef CLIENTS_MEGA65_SETTINGS_FILE_H
#define CLIENTS_MEGA65_SETTINGS_FILE_H

#include <stdbool.h>

/* Empty, or up to 25 characters that say why nothing can be saved. */
extern const char *settings_file_notice;

/* Whether the settings came from the file. */
extern bool settings_file_was_loaded;

/* Replaces the built-in settings with any that were saved. Takes 2.5 s if the drive is an empty floppy drive. */
void settings_file_load(void);

/* Writes what has changed, a step at a time. False when there is nothing left to do. */
bool settings_file_poll(void);
/* Waits for that. */
void settings_file_finish(void);

/*
 * Saves what the form holds. Only settings that have worked are passed here, so a slip never replaces a good key.
 * A key is unused from when the server makes it until a game is shown. The server may forget such a key.
 */
void settings_file_keep(bool key_is_unused);
bool settings_file_key_is_unused(void);

/* Call it after changing a choice. */
void settings_file_keep_choices(void);

#endif
