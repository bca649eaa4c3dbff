/* Prints the code and the role of every glyph that the map can show, but for bolts and rock. */
#include "protocol/view/glyph.h"
#include <stdio.h>

int main(void)
{
    for (int glyph = GLYPH_ROCK + 1; glyph <= '~'; glyph++)
        if (glyph_name(glyph))
            printf("%d %d\n", glyph, glyph_role((char)glyph));
    return 0;
}
