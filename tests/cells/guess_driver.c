/* Gives the rogue command's guessing a script, and prints what it shows. guessing.py has the formats. */
#include "clients/terminal/guess.h"
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

struct client {
    struct cells_decoder decoder;
    struct screen frame;
    struct guess guess;
};

static void take_frame(struct client *client)
{
    const struct cells_decoder *decoder = &client->decoder;

    for (int y = 0; y < SCREEN_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            client->frame.cells[y][x] = (struct cell){decoder->glyphs[y][x], decoder->styles[y][x]};
    client->frame.cursor = (struct point){decoder->row, decoder->column};
    guess_take_frame(&client->guess, client->frame.cursor);
}

/* A byte at a time, as a stream may bring them. */
static void take_byte(struct client *client, uint8_t byte)
{
    enum cells_event event;

    cells_decoder_feed(&client->decoder, &byte, 1);
    event = cells_decoder_next(&client->decoder);
    if (event == CELLS_EVENT_RECORD)
        guess_take_record(&client->guess, &client->decoder);
    else if (event == CELLS_EVENT_FRAME)
        take_frame(client);
    else if (event == CELLS_EVENT_MALFORMED)
        exit(EXIT_FAILURE);
}

static void print_shown(const struct client *client)
{
    const struct guess *guess = &client->guess;
    struct screen shown = client->frame;
    int ahead = 0;

    guess_draw(guess, &shown);
    for (int i = 0; i < (uint16_t)(guess->sent - guess->answered); i++)
        if (guess->keys[(guess->answered + i) % GUESS_KEYS_KEPT].is_drawn)
            ahead = i + 1;
    printf("%d %d %d %lu", shown.cursor.y, shown.cursor.x, ahead,
           adler32(1, (const Bytef *)shown.cells, sizeof shown.cells));
    for (int y = 0; y < SCREEN_ROWS && guess->cell_count > 0; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            if (!cell_equal(shown.cells[y][x], client->frame.cells[y][x]))
                printf(" %d %d %d", y, x, shown.cells[y][x].glyph);
    putchar('\n');
}

int main(void)
{
    struct client client = {0};
    char *line = NULL;
    size_t size = 0;

    while (getline(&line, &size, stdin) > 0) {
        if (line[0] == 'n') {
            client = (struct client){0};
            screen_clear(&client.frame);
            cells_decoder_start(&client.decoder);
            client.decoder.takes_records = true;
        }
        for (const char *digits = line + 1; digits[0] != '\n'; digits += 2) {
            uint8_t byte = (uint8_t)strtoul((const char[]){digits[0], digits[1], '\0'}, NULL, 16);

            if (line[0] == 'k')
                guess_take_key(&client.guess, byte);
            else
                take_byte(&client, byte);
        }
        print_shown(&client);
    }
    free(line);
    return 0;
}
