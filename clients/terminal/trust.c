#include "clients/terminal/trust.h"

#include "clients/terminal/destination.h"
#include "clients/terminal/report_error.h"
#include "clients/terminal/state.h"
#include <openssl/sha.h>
#include <string.h>

struct fingerprint {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    char text[3 * SHA256_DIGEST_LENGTH];
};

static const char kind[] = "pin";

SSL *trust_new_client(const struct destination *server)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL *tls = context && SSL_CTX_set_default_verify_paths(context) ? SSL_new(context) : NULL;

    SSL_CTX_free(context);
    if (!tls)
        return NULL;
    SSL_set_min_proto_version(tls, TLS1_2_VERSION);
    SSL_set_options(tls, SSL_OP_NO_RENEGOTIATION);
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), server->host) ||
        (SSL_set1_host(tls, server->host) && SSL_set_tlsext_host_name(tls, server->host)))
        return tls;
    SSL_free(tls);
    return NULL;
}

/* In either case, with or without colons. */
static bool matches(const struct fingerprint *shown, const char *text)
{
    uint8_t digest[SHA256_DIGEST_LENGTH];
    size_t length = 0;

    return OPENSSL_hexstr2buf_ex(digest, sizeof digest, &length, text, ':') && length == sizeof digest &&
           memcmp(digest, shown->digest, length) == 0;
}

static bool refuse_change(const struct destination *server, const char *pin, const struct fingerprint *shown)
{
    return report_error("the certificate of %s has changed, and no authority vouches for the new one.\n"
                        "Someone may be posing as the server, so your play key was not sent.\n"
                        "  before: %s\n  now:    %s\n"
                        "If its operator confirms the change, type: rogue --fingerprint FINGERPRINT %s",
                        server->name, pin, shown->text, server->name);
}

/* A certificate that verifies is pinned too, or a self-signed impostor could later pass for a first meeting. */
bool trust_accepts(const struct destination *server, const SSL *tls)
{
    const X509 *certificate = SSL_get0_peer_certificate(tls);
    long verdict = SSL_get_verify_result(tls);
    struct fingerprint shown;
    char pin[2 * sizeof shown.text];

    if (!certificate || !X509_digest(certificate, EVP_sha256(), shown.digest, NULL))
        return report_error("%s showed no certificate", server->name);
    OPENSSL_buf2hexstr_ex(shown.text, sizeof shown.text, NULL, shown.digest, sizeof shown.digest, ':');
    if (server->fingerprint && !matches(&shown, server->fingerprint))
        return report_error("the certificate of %s is not the one that you named. Its fingerprint is\n  %s",
                            server->name, shown.text);
    if (!state_read(server, kind, pin, sizeof pin))
        return false;
    pin[strcspn(pin, "\r\n")] = '\0';
    if (matches(&shown, pin))
        return true;
    if (verdict == X509_V_OK || server->fingerprint) {
        state_write(server, kind, shown.text);
        return true;
    }
    if (pin[0])
        return refuse_change(server, pin, &shown);
    warnx("no authority vouches for %s (%s).\nFrom now on it must show this same certificate:\n  %s", server->name,
          X509_verify_cert_error_string(verdict), shown.text);
    return state_write(server, kind, shown.text);
}
