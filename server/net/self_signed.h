/* The certificate that the server makes for itself, in tls.pem in the working directory. */
#ifndef SERVER_NET_SELF_SIGNED_H
#define SERVER_NET_SELF_SIGNED_H

#include <openssl/x509.h>
#include <stdbool.h>

/* The key never changes. Earlier certificates are kept, since players have pinned them. */
struct self_signed {
    EVP_PKEY *key;
    STACK_OF(X509) * certificates; /* Newest first. */
};

/*
 * Makes the file if there is none, and renews a certificate that is due or has the wrong names. A failure is logged,
 * and one to renew leaves the old certificate in use. Free it whatever this returns.
 */
bool self_signed_open(struct self_signed *own, const char *hostname);
void self_signed_free(struct self_signed *own);

/* 0 or less if it should be renewed now. */
int64_t self_signed_seconds_to_renewal(const struct self_signed *own);

#endif
