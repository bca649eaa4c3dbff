#include "server/players/authority.h"

#include <string.h>

/* A password once given is not asked for again at once, but a terminal that is left open does not keep its power. */
enum { PASSWORD_LASTS_SECONDS = 5 * 60 };

const struct stored_key *authority_key(const struct account *account, const struct proof *proof)
{
    return proof->has_key ? keys_find(&account->keys, proof->key) : NULL;
}

/* Other than `except`, which may be NULL. */
static bool has_unexposed_key(const struct account *account, const struct stored_key *except)
{
    for (const struct stored_key *key = account->keys.all; key < account->keys.all + account->keys.count; key++)
        if (key != except && !key->exposed)
            return true;
    return account->is_local && !account->uid_settled && (!except || except->origin != ORIGIN_UNIX_USER);
}

bool authority_is_on_probation(const struct account *account, int64_t now)
{
    return account->probation != 0 && now < account->probation + PROBATION_SECONDS;
}

bool authority_may_give_up(const struct account *account, const struct stored_key *key)
{
    if (key->exposed)
        return key_is_identity(key) && (account->password[0] || account->keys.count > 1);
    return account->password[0] || has_unexposed_key(account, key);
}

static bool knows_password(const struct account *account, const struct proof *proof)
{
    return account->password[0] && strcmp(account->password, proof->password) == 0;
}

static enum verdict judge_with_password(const struct account *account, const struct proof *proof, enum act act,
                                        int64_t now)
{
    if (act == ACT_DELETE && account->probation != 0)
        return NEEDS_OPERATOR;
    if ((act == ACT_NAME || act == ACT_REVOKE_KEY) && authority_is_on_probation(account, now))
        return NEEDS_PROBATION_OVER;
    if (!knows_password(account, proof) || now - proof->password_given > PASSWORD_LASTS_SECONDS)
        return NEEDS_PASSWORD;
    return ALLOWED;
}

enum verdict authority_judge(const struct account *account, const struct proof *proof, enum act act, int64_t now)
{
    const struct stored_key *key = authority_key(account, proof);

    if (proof->has_key ? !key : !knows_password(account, proof))
        return NEEDS_LOGIN;
    if (act == ACT_PLAY || (act == ACT_NAME && !account->name[0]))
        return ALLOWED;
    if (act == ACT_CANCEL_PASSWORD)
        return key && !key->by_password && authority_is_on_probation(account, now) ? ALLOWED : POINTLESS;
    if (!proof->private)
        return NEEDS_ENCRYPTION;
    if (account->password[0])
        return judge_with_password(account, proof, act, now);
    if (key && !key->exposed)
        return ALLOWED;
    return act == ACT_SET_PASSWORD && !has_unexposed_key(account, NULL) ? ALLOWED : NEEDS_UNEXPOSED_KEY;
}
