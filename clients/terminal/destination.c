#include "clients/terminal/destination.h"

#include "clients/terminal/report_error.h"
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool take_host(struct destination *destination, const char *host, size_t length)
{
    if (length == 0 || length >= HOST_SIZE || host[0] == '.')
        return false;
    for (size_t i = 0; i < length; i++) {
        if (!isalnum((unsigned char)host[i]) && !strchr(".-_:%", host[i]))
            return false;
        destination->host[i] = (char)tolower((unsigned char)host[i]);
    }
    return true;
}

static bool take_port(struct destination *destination, const char *port)
{
    char *end;
    long number = strtol(port, &end, 10);

    snprintf(destination->port, PORT_SIZE, "%ld", number);
    return isdigit((unsigned char)port[0]) && *end == '\0' && number >= 1 && number <= UINT16_MAX;
}

/* Takes the host from the start of `text`, and returns what follows it, or NULL. */
static const char *take_leading_host(struct destination *destination, const char *text)
{
    const char *end = strchr(text, ']');

    if (text[0] == '[' && end)
        return take_host(destination, text + 1, (size_t)(end - text - 1)) ? end + 1 : NULL;
    /* Several colons make an IPv6 address, which can have a port only after brackets. */
    end = strchrnul(text, strchr(text, ':') == strrchr(text, ':') ? ':' : '\0');
    return take_host(destination, text, (size_t)(end - text)) ? end : NULL;
}

bool destination_parse(struct destination *destination, const char *text)
{
    const char *rest = take_leading_host(destination, text);

    if (!rest || (*rest && *rest != ':'))
        return report_error("\"%s\" is not HOST or HOST:PORT. (There are no save files: rogue -r resumes.)", text);
    if (!take_port(destination, *rest ? rest + 1 : DESTINATION_DEFAULT_PORT))
        return report_error("the port in \"%s\" must be a number from 1 to 65535", text);
    snprintf(destination->name, sizeof destination->name, strchr(destination->host, ':') ? "[%s]:%s" : "%s:%s",
             destination->host, destination->port);
    return true;
}
