#include "clients/terminal/gateway.h"

#include "clients/terminal/report_error.h"
#include "protocol/text.h"
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The gateway's user has no password, so su and login would let anyone run this with an address of their choosing.
 * Those stay root while they wait, whereas sshd's process for a session is the user's own. */
static bool has_parent_of_same_user(void)
{
    return sigqueue(getppid(), 0, (union sigval){0}) == 0;
}

bool gateway_find_client(char address[static INET6_ADDRSTRLEN])
{
    const char *connection = getenv("SSH_CONNECTION");
    size_t length = connection ? strcspn(connection, " %") : 0; /* The first word, less any IPv6 zone. */

    if (length == 0 || !has_parent_of_same_user())
        return report_error("the gateway is only for sshd to run. To play on this machine, type rogue as yourself.");
    text_sanitize(address, INET6_ADDRSTRLEN, connection, length);
    return true;
}
