#include "server/net/tls.h"

#include "server/base/log.h"
#include "server/base/memory.h"
#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sodium/randombytes.h>
#include <string.h>
#include <unistd.h>

#define OWN_FILE "tls.pem"

static bool add_names(X509 *certificate, const char *hostname)
{
    ASN1_OCTET_STRING *as_address = a2i_IPADDRESS(hostname);
    X509_EXTENSION *extension;
    char names[400];
    bool added;

    snprintf(names, sizeof names, "%s:%s,IP:127.0.0.1,IP:::1", as_address ? "IP" : "DNS", hostname);
    extension = X509V3_EXT_conf_nid(NULL, NULL, NID_subject_alt_name, names);
    added = extension && X509_add_ext(certificate, extension, -1) &&
            X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                       (const uint8_t *)hostname, (int)strnlen(hostname, ub_common_name), -1, 0);
    ASN1_OCTET_STRING_free(as_address);
    X509_EXTENSION_free(extension);
    return added;
}

/* Players pin it, so it is made to last. */
static bool fill_in(X509 *certificate, EVP_PKEY *key, const char *hostname)
{
    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), (uint64_t)randombytes_random() << 24 | 1) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), 20 * 365, 0, NULL) && add_names(certificate, hostname) &&
           X509_set_issuer_name(certificate, X509_get_subject_name(certificate)) && X509_set_pubkey(certificate, key) &&
           X509_sign(certificate, key, EVP_sha256());
}

static bool make_certificate(const char *hostname)
{
    static const char partial[] = OWN_FILE ".new";
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    FILE *file = NULL;
    bool made;

    unlink(partial);
    made = key && certificate && fill_in(certificate, key, hostname) && (file = fopen(partial, "wxe")) &&
           PEM_write_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL) && PEM_write_X509(file, certificate) &&
           fflush(file) == 0 && fsync(fileno(file)) == 0 && rename(partial, OWN_FILE) == 0;
    if (!made)
        log_line("cannot make a certificate for \"%s\" in the data folder: %s", hostname,
                 ERR_peek_error() ? ERR_reason_error_string(ERR_peek_error()) : strerror(errno));
    if (file)
        fclose(file);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made;
}

static bool refuse(const char *what, const char *path)
{
    unsigned long fault = ERR_peek_error();

    return log_failure("cannot use the TLS %s in %s: %s", what, path,
                       ERR_SYSTEM_ERROR(fault) ? strerror(ERR_GET_REASON(fault)) : ERR_reason_error_string(fault));
}

static bool load(SSL_CTX *context, const struct settings *settings)
{
    const char *chain = settings->certificate[0] ? settings->certificate : OWN_FILE;
    const char *key = settings->private_key[0] ? settings->private_key : chain;

    if (!settings->certificate[0] && settings->private_key[0])
        return log_failure("tls.key is set, but tls.certificate is not");
    if (!settings->certificate[0] && access(OWN_FILE, F_OK) != 0 &&
        !make_certificate(settings->hostname[0] ? settings->hostname : "localhost"))
        return false;
    if (SSL_CTX_use_certificate_chain_file(context, chain) != 1)
        return refuse("certificate", chain);
    return (SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) == 1 &&
            SSL_CTX_check_private_key(context) == 1) ||
           refuse("key", key);
}

SSL_CTX *tls_open(const struct settings *settings)
{
    SSL_CTX *context = require(SSL_CTX_new(TLS_server_method()));

    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_options(context,
                        SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF | SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_mode(context,
                     SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    /* A session lasts hours, so resuming one saves nothing worth a cache. */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_default_passwd_cb_userdata(context, ""); /* A locked key fails, instead of prompting. */
    if (load(context, settings))
        return context;
    SSL_CTX_free(context);
    ERR_clear_error();
    return NULL;
}

bool tls_check(const struct settings *settings)
{
    bool named = settings->certificate[0] || settings->private_key[0];
    SSL_CTX *context = named ? tls_open(settings) : NULL;

    SSL_CTX_free(context);
    return !named || context;
}

void tls_fingerprint(SSL_CTX *context, char text[static FINGERPRINT_SIZE])
{
    uint8_t digest[FINGERPRINT_SIZE / 3] = {0};

    X509_digest(SSL_CTX_get0_certificate(context), EVP_sha256(), digest, NULL);
    OPENSSL_buf2hexstr_ex(text, FINGERPRINT_SIZE, NULL, digest, sizeof digest, ':');
}
