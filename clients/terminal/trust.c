#include "clients/terminal/trust.h"

#include "clients/terminal/destination.h"
#include "clients/terminal/report_error.h"
#include "clients/terminal/state.h"
#include <openssl/sha.h>
#include <string.h>

enum { FINGERPRINT_SIZE = 3 * SHA256_DIGEST_LENGTH };

static const char kind[] = "pin";

/* The certificate must be for this address or name. A name is also sent, for a server that has several. */
static bool expect_host(SSL *tls, const char *host)
{
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host))
        return true;
    if (!SSL_set1_host(tls, host))
        return false;
    return SSL_set_tlsext_host_name(tls, host);
}

SSL *trust_new_client(const struct destination *server)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL *tls = NULL;

    if (!context)
        return NULL;
    if (SSL_CTX_set_default_verify_paths(context))
        tls = SSL_new(context);
    SSL_CTX_free(context);
    if (!tls)
        return NULL;
    SSL_set_min_proto_version(tls, TLS1_2_VERSION);
    SSL_set_options(tls, SSL_OP_NO_RENEGOTIATION);
    if (expect_host(tls, server->host))
        return tls;
    SSL_free(tls);
    return NULL;
}

/* In either case, with or without colons. */
static bool has_fingerprint(const X509 *certificate, const char *text)
{
    uint8_t wanted[SHA256_DIGEST_LENGTH], digest[SHA256_DIGEST_LENGTH];
    size_t length = 0;

    if (!OPENSSL_hexstr2buf_ex(wanted, sizeof wanted, &length, text, ':') || length != sizeof wanted)
        return false;
    if (!X509_digest(certificate, EVP_sha256(), digest, NULL))
        return false;
    return memcmp(wanted, digest, length) == 0;
}

/*
 * A server that has renewed its own certificate sends the earlier ones after it. The handshake proves only that it has
 * the first one's key, so any other counts only if it has the same key. This is the oldest that does and has the given
 * fingerprint, or any fingerprint if that is NULL.
 */
static const X509 *find_certificate(const SSL *tls, const char *fingerprint)
{
    STACK_OF(X509) *chain = SSL_get_peer_cert_chain(tls);

    for (int i = sk_X509_num(chain) - 1; i >= 0; i--) {
        const X509 *certificate = sk_X509_value(chain, i);

        if (EVP_PKEY_eq(X509_get0_pubkey(certificate), X509_get0_pubkey(SSL_get0_peer_certificate(tls))) == 1 &&
            (!fingerprint || has_fingerprint(certificate, fingerprint)))
            return certificate;
    }
    return NULL;
}

static bool refuse_change(const struct destination *server, const char *pin, const char *shown)
{
    return report_error("the certificate of %s has changed, and no authority vouches for the new one.\n"
                        "Someone may be posing as the server, so your play key was not sent.\n"
                        "  before: %s\n  now:    %s\n"
                        "If its operator confirms the change, type: rogue --fingerprint FINGERPRINT %s",
                        server->name, pin, shown, server->name);
}

/*
 * The oldest is pinned, since the server keeps that for ever, and so does any backup of it. A certificate that
 * verifies is pinned too, or a self-signed impostor could later pass for a first meeting.
 */
bool trust_accepts(const struct destination *server, const SSL *tls)
{
    const X509 *oldest = find_certificate(tls, NULL);
    long verdict = SSL_get_verify_result(tls);
    uint8_t digest[SHA256_DIGEST_LENGTH];
    char shown[FINGERPRINT_SIZE], pin[2 * FINGERPRINT_SIZE];

    if (!oldest || !X509_digest(oldest, EVP_sha256(), digest, NULL))
        return report_error("%s showed no certificate", server->name);
    OPENSSL_buf2hexstr_ex(shown, sizeof shown, NULL, digest, sizeof digest, ':');
    if (server->fingerprint && !find_certificate(tls, server->fingerprint))
        return report_error("the certificate of %s is not the one that you named. Its fingerprint is\n  %s",
                            server->name, shown);
    if (!state_read(server, kind, pin, sizeof pin))
        return false;
    pin[strcspn(pin, "\r\n")] = '\0';
    if (has_fingerprint(oldest, pin))
        return true;
    if (verdict == X509_V_OK || server->fingerprint || find_certificate(tls, pin)) {
        state_write(server, kind, shown);
        return true;
    }
    if (pin[0])
        return refuse_change(server, pin, shown);
    warnx("no authority vouches for %s (%s).\nFrom now on it must show this same certificate:\n  %s", server->name,
          X509_verify_cert_error_string(verdict), shown);
    return state_write(server, kind, shown);
}
