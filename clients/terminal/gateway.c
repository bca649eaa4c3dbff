#include "clients/terminal/gateway.h"

#include "clients/terminal/destination.h"
#include "clients/terminal/report_error.h"
#include "protocol/text.h"
#include <errno.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * Whoever runs this as the gateway's user can claim any address and any SSH key, so su and login must not, even if that
 * user is given a password. Those stay root while they wait, whereas sshd's process for a session is the user's own.
 */
static bool has_parent_of_same_user(void)
{
    return sigqueue(getppid(), 0, (union sigval){0}) == 0;
}

/* With ExposeAuthInfo, sshd names a file that has a line such as "publickey ssh-ed25519 AAAA...". */
static bool find_ssh_key(const char *path, char digest[static SSH_DIGEST_SIZE])
{
    static const char method[] = "publickey ";
    FILE *file = fopen(path, "re");
    uint8_t hash[SHA256_DIGEST_LENGTH];
    char *line = NULL;
    size_t size = 0;

    if (!file)
        return report_error("cannot read which SSH key you used: %s", strerror(errno));
    if (getline(&line, &size, file) > 0 && strncmp(line, method, strlen(method)) == 0) {
        SHA256((const uint8_t *)line, strcspn(line, "\n"), hash);
        EVP_EncodeBlock((uint8_t *)digest, hash, sizeof hash);
    }
    free(line);
    fclose(file);
    return true;
}

bool gateway_find_client(struct destination *server)
{
    const char *connection = getenv("SSH_CONNECTION"), *authentication = getenv("SSH_USER_AUTH");
    size_t length = connection ? strcspn(connection, " %") : 0; /* The first word, less any IPv6 zone. */

    if (length == 0 || !has_parent_of_same_user())
        return report_error("the gateway is only for sshd to run. To play on this machine, type rogue as yourself.");
    text_sanitize(server->client, sizeof server->client, connection, length);
    if (!authentication)
        return true;
    return find_ssh_key(authentication, server->ssh_key);
}
