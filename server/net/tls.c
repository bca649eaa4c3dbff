#include "server/net/tls.h"

#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/net/self_signed.h"
#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RETRY_SECONDS = 60 * 60 };

struct tls {
    SSL_CTX *usual;
    SSL_CTX *for_rogue; /* For the cells route, if the certificate is self-signed. */
    X509 *pinned;       /* What `rogue` remembers. */
    int64_t renew_at;   /* In Unix time. */
};

static SSL_CTX *new_context(void)
{
    SSL_CTX *context = require(SSL_CTX_new(TLS_server_method()));

    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context,
                        SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF | SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_mode(context,
                     SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    /* A session lasts hours, so resuming one saves nothing worth a cache, or a key that would open past sessions. */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_options(context, SSL_OP_NO_TICKET);      /* TLS 1.2 */
    SSL_CTX_set_num_tickets(context, 0);                 /* TLS 1.3 */
    SSL_CTX_set_default_passwd_cb_userdata(context, ""); /* A locked key fails, instead of prompting. */
    return context;
}

static bool refuse(const char *what, const char *path)
{
    unsigned long fault = ERR_peek_error();

    return log_failure("cannot use the TLS %s in %s: %s", what, path,
                       ERR_SYSTEM_ERROR(fault) ? strerror(ERR_GET_REASON(fault)) : ERR_reason_error_string(fault));
}

static bool load_named(struct tls *tls, const struct settings *settings)
{
    const char *key = settings->private_key[0] ? settings->private_key : settings->certificate;

    if (!settings->certificate[0])
        return log_failure("tls.key is set, but tls.certificate is not");
    if (SSL_CTX_use_certificate_chain_file(tls->usual, settings->certificate) != 1)
        return refuse("certificate", settings->certificate);
    if (SSL_CTX_use_PrivateKey_file(tls->usual, key, SSL_FILETYPE_PEM) != 1)
        return refuse("key", key);
    if (SSL_CTX_check_private_key(tls->usual) != 1)
        return refuse("key", key);
    tls->pinned = require(X509_dup(SSL_CTX_get0_certificate(tls->usual)));
    return true;
}

/*
 * `rogue` is sent the earlier certificates after the newest, and accepts a pin on any that has the same key. That of
 * 0.1.1 looks only at the first that it is sent. So a certificate that 0.1.1 made, which is known by having no extended
 * key usage and lasts 20 years, stays in use on that route.
 */
static bool show_to_rogue(struct tls *tls, const struct self_signed *own)
{
    bool from_0_1_1 = X509_get_ext_by_NID(tls->pinned, NID_ext_key_usage, -1) < 0;
    X509 *shown = from_0_1_1 ? tls->pinned : sk_X509_value(own->certificates, 0);

    tls->for_rogue = new_context();
    if (SSL_CTX_use_cert_and_key(tls->for_rogue, shown, own->key, NULL, 1) != 1)
        return false;
    for (int i = 1; !from_0_1_1 && i < sk_X509_num(own->certificates); i++)
        if (SSL_CTX_add1_chain_cert(tls->for_rogue, sk_X509_value(own->certificates, i)) != 1)
            return false;
    return true;
}

static bool use_self_signed(struct tls *tls, const struct self_signed *own)
{
    int64_t seconds = self_signed_seconds_to_renewal(own);

    tls->renew_at = time(NULL) + (seconds > 0 ? seconds : RETRY_SECONDS);
    tls->pinned = require(X509_dup(sk_X509_value(own->certificates, sk_X509_num(own->certificates) - 1)));
    if (SSL_CTX_use_cert_and_key(tls->usual, sk_X509_value(own->certificates, 0), own->key, NULL, 1) != 1)
        return refuse("certificate", CERTIFICATE_FILE);
    if (!show_to_rogue(tls, own))
        return refuse("certificate", CERTIFICATE_FILE);
    return true;
}

static bool load_self_signed(struct tls *tls, const struct settings *settings)
{
    struct self_signed own;
    bool loaded = self_signed_open(&own, settings->hostname[0] ? settings->hostname : "localhost");

    if (loaded)
        loaded = use_self_signed(tls, &own);
    self_signed_free(&own);
    return loaded;
}

static bool is_named(const struct settings *settings)
{
    return settings->certificate[0] || settings->private_key[0];
}

struct tls *tls_open(const struct settings *settings)
{
    struct tls *tls = allocate(sizeof *tls);
    bool loaded;

    ERR_clear_error(); /* A client's failed handshake must not pass for a failure here. */
    *tls = (struct tls){.usual = new_context(), .renew_at = INT64_MAX};
    loaded = is_named(settings) ? load_named(tls, settings) : load_self_signed(tls, settings);
    ERR_clear_error();
    if (loaded)
        return tls;
    tls_free(tls);
    return NULL;
}

void tls_free(struct tls *tls)
{
    if (!tls)
        return;
    SSL_CTX_free(tls->usual);
    SSL_CTX_free(tls->for_rogue);
    X509_free(tls->pinned);
    free(tls);
}

bool tls_check(const struct settings *settings)
{
    struct tls *tls = is_named(settings) ? tls_open(settings) : NULL;
    bool usable = tls || !is_named(settings);

    tls_free(tls);
    return usable;
}

SSL_CTX *tls_context(const struct tls *tls, const struct route *route)
{
    return route->speaks == SPEAKS_CELLS && tls->for_rogue ? tls->for_rogue : tls->usual;
}

bool tls_take_renewal(struct tls *tls)
{
    int64_t now = time(NULL);

    if (now <= tls->renew_at)
        return false;
    tls->renew_at = now + RETRY_SECONDS;
    return true;
}

static void print_fingerprint(const char *label, const X509 *certificate, FILE *out)
{
    uint8_t digest[SHA256_DIGEST_LENGTH] = {0};
    char text[3 * sizeof digest];

    X509_digest(certificate, EVP_sha256(), digest, NULL);
    OPENSSL_buf2hexstr_ex(text, sizeof text, NULL, digest, sizeof digest, ':');
    fprintf(out, "%s: %s\n", label, text);
}

void tls_print_fingerprints(const struct tls *tls, FILE *out)
{
    const X509 *newest = SSL_CTX_get0_certificate(tls->usual);

    print_fingerprint("Certificate fingerprint (SHA-256)", tls->pinned, out);
    if (X509_cmp(newest, tls->pinned) != 0)
        print_fingerprint("That is for rogue. Browsers and TLS terminals show its renewal", newest, out);
}
