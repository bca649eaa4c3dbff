#include "server/net/self_signed.h"

#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sodium/randombytes.h>
#include <string.h>
#include <unistd.h>

/* Apple's systems refuse a certificate that lasts more than 825 days. */
enum { LIFE_DAYS = 800, RENEWAL_DAYS = 30, DAY_SECONDS = 24 * 60 * 60, MOST_KEPT = 32 };

static bool add_extension(X509 *certificate, int kind, const char *value)
{
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, NULL, kind, value);
    bool added = extension && X509_add_ext(certificate, extension, -1);

    X509_EXTENSION_free(extension);
    return added;
}

static bool add_names(X509 *certificate, const char *hostname)
{
    ASN1_OCTET_STRING *as_address = a2i_IPADDRESS(hostname);
    X509_NAME *subject = X509_get_subject_name(certificate);
    char names[400];

    snprintf(names, sizeof names, "%s:%s,%sIP:127.0.0.1,IP:::1", as_address ? "IP" : "DNS", hostname,
             strcmp(hostname, "localhost") == 0 ? "" : "DNS:localhost,");
    ASN1_OCTET_STRING_free(as_address);
    if (!add_extension(certificate, NID_subject_alt_name, names))
        return false;
    if (!X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_ASC, (const uint8_t *)hostname,
                                    (int)strnlen(hostname, ub_common_name), -1, 0))
        return false;
    return X509_set_issuer_name(certificate, subject);
}

static bool fill_in(X509 *certificate, EVP_PKEY *key, const char *hostname)
{
    X509_set_version(certificate, X509_VERSION_3);
    ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), (uint64_t)randombytes_random() << 24 | 1);
    require(X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, NULL)); /* For a client whose clock is slow. */
    require(X509_time_adj_ex(X509_getm_notAfter(certificate), LIFE_DAYS, 0, NULL));
    if (!add_names(certificate, hostname))
        return false;
    if (!add_extension(certificate, NID_ext_key_usage, "serverAuth"))
        return false;
    if (!X509_set_pubkey(certificate, key))
        return false;
    return X509_sign(certificate, key, EVP_sha256()) > 0;
}

static bool have_same(const X509 *a, const X509 *b, int kind)
{
    X509_EXTENSION *first = X509_get_ext(a, X509_get_ext_by_NID(a, kind, -1));
    X509_EXTENSION *second = X509_get_ext(b, X509_get_ext_by_NID(b, kind, -1));

    return first && second &&
           ASN1_OCTET_STRING_cmp(X509_EXTENSION_get_data(first), X509_EXTENSION_get_data(second)) == 0;
}

int64_t self_signed_seconds_to_renewal(const struct self_signed *own)
{
    const X509 *newest = sk_X509_value(own->certificates, 0);
    int days = 0, seconds = 0;

    if (X509_cmp_current_time(X509_get0_notBefore(newest)) > 0)
        return 0; /* It was made while the clock was wrong. */
    ASN1_TIME_diff(&days, &seconds, NULL, X509_get0_notAfter(newest));
    return (int64_t)(days - RENEWAL_DAYS) * DAY_SECONDS + seconds;
}

static bool is_as_good_as(const struct self_signed *own, const X509 *fresh)
{
    const X509 *newest = sk_X509_value(own->certificates, 0);

    return newest && have_same(newest, fresh, NID_subject_alt_name) && have_same(newest, fresh, NID_ext_key_usage) &&
           self_signed_seconds_to_renewal(own) > 0;
}

static bool write_all(FILE *file, const struct self_signed *own, const X509 *fresh)
{
    int count = sk_X509_num(own->certificates);

    PEM_write_PrivateKey(file, own->key, NULL, NULL, 0, NULL, NULL);
    PEM_write_X509(file, fresh);
    /* The first of all stays for ever, since it is the one that is pinned and published. */
    for (int i = 0; i < count; i++)
        if (i < MOST_KEPT - 2 || i == count - 1)
            PEM_write_X509(file, sk_X509_value(own->certificates, i));
    if (fflush(file) != 0 || ferror(file) || ERR_peek_error())
        return false;
    return fsync(fileno(file)) == 0;
}

static bool store(const struct self_signed *own, const X509 *fresh)
{
    static const char draft[] = CERTIFICATE_FILE ".new";
    FILE *file;
    bool written;

    unlink(draft);
    file = fopen(draft, "wxe");
    if (!file)
        return false;
    written = write_all(file, own, fresh);
    fclose(file);
    if (!written)
        return false;
    return rename(draft, CERTIFICATE_FILE) == 0;
}

static void renew_if_needed(struct self_signed *own, const char *hostname)
{
    X509 *fresh = require(X509_new());
    bool good = fill_in(fresh, own->key, hostname);

    if (good && !is_as_good_as(own, fresh)) {
        good = store(own, fresh);
        if (good && sk_X509_num(own->certificates) > 0)
            log_line("renewed the self-signed certificate, for %s; its fingerprint for rogue is the same", hostname);
        if (good)
            X509_add_cert(own->certificates, fresh, X509_ADD_FLAG_PREPEND | X509_ADD_FLAG_UP_REF);
    }
    if (!good)
        log_line("cannot make a certificate for \"%s\" in the data folder: %s", hostname,
                 ERR_peek_error() ? ERR_reason_error_string(ERR_peek_error()) : strerror(errno));
    ERR_clear_error();
    X509_free(fresh);
}

static bool read_all(FILE *file, struct self_signed *own)
{
    own->key = PEM_read_PrivateKey(file, NULL, NULL, ""); /* A locked key fails, instead of prompting. */
    rewind(file);
    for (;;) {
        X509 *certificate = PEM_read_X509(file, NULL, NULL, "");

        if (!certificate)
            break;
        sk_X509_push(own->certificates, certificate);
    }
    ERR_clear_error();
    return own->key && sk_X509_num(own->certificates) > 0;
}

bool self_signed_open(struct self_signed *own, const char *hostname)
{
    FILE *file;

    *own = (struct self_signed){.certificates = require(sk_X509_new_null())};
    file = fopen(CERTIFICATE_FILE, "re");
    if (file) {
        bool whole = read_all(file, own);

        fclose(file);
        if (!whole)
            return log_failure("%s in the data folder is damaged: put back a copy, or delete it to get a new "
                               "certificate, which players who pinned the old one must accept",
                               CERTIFICATE_FILE);
    } else if (errno == ENOENT) {
        own->key = require(EVP_EC_gen("P-256"));
    } else {
        return log_failure("cannot read %s in the data folder: %s", CERTIFICATE_FILE, strerror(errno));
    }
    renew_if_needed(own, hostname);
    return sk_X509_num(own->certificates) > 0;
}

void self_signed_free(struct self_signed *own)
{
    EVP_PKEY_free(own->key);
    sk_X509_pop_free(own->certificates, X509_free);
}
