#include "server/base/lookalikes.h"

#include <ctype.h>
#include <string.h>

char lookalikes_letter(char character)
{
    static const char alike[] = "01l345789@$!|", letters[] = "oiieastbgasii";
    int small = tolower((unsigned char)character);
    const char *found = strchr(alike, small);

    return (char)(found ? letters[found - alike] : small);
}
