/* The key slots of the suite peripherals, and their locks. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

#include "bluedael_suite.h"

#define ANY_LOCK                                                                               \
    (MASK(LOCK, KEY) | MASK(LOCK, SUSPEND) | MASK(LOCK, ENCRYPT) | MASK(LOCK, DECRYPT) |       \
     MASK(LOCK, MODES))
#define ANY_ACCESS (MASK(ACCESS, SECURE) | MASK(ACCESS, PRIVILEGED) | MASK(ACCESS, NO_SIDELOAD))

#if BLUEDAEL_LOCK_KEY != BLUEDAEL__LOCK__KEY_bm ||                     \
    BLUEDAEL_LOCK_SUSPEND != BLUEDAEL__LOCK__SUSPEND_bm ||             \
    BLUEDAEL_LOCK_DIRECTION(0) != BLUEDAEL__LOCK__ENCRYPT_bm ||        \
    BLUEDAEL_LOCK_DIRECTION(1) != BLUEDAEL__LOCK__DECRYPT_bm ||        \
    BLUEDAEL_LOCK_ALL_MODES != BLUEDAEL__LOCK__MODES_bm ||             \
    BLUEDAEL_ACCESS_SECURE != BLUEDAEL__ACCESS__SECURE_bm ||           \
    BLUEDAEL_ACCESS_PRIVILEGED != BLUEDAEL__ACCESS__PRIVILEGED_bm ||   \
    BLUEDAEL_ACCESS_NO_SIDELOAD != BLUEDAEL__ACCESS__NO_SIDELOAD_bm
#error "bluedael_suite.h and bluedael_regs.h disagree"
#endif

static bluedael_result check_suite(const bluedael_device *device) {
    TRY(check_usable(device));
    return is_suite(device) ? BLUEDAEL_OK : BLUEDAEL_UNSUPPORTED;
}

static bluedael_result visit(bluedael_device *device, unsigned slot, uint32_t *locks, int *keyed) {
    TRY(bluedael_priv_abandon(device));
    return bluedael_priv_inspect(device, slot, locks, keyed);
}

bluedael_result bluedael_select_slot(bluedael_device *device, unsigned slot) {
    TRY(check_suite(device));
    if (slot > 1) return BLUEDAEL_INVALID;
    device->slot = (uint8_t)slot;
    return BLUEDAEL_OK;
}

bluedael_result bluedael_set_xts_key(bluedael_device *device, const uint8_t *key, size_t length) {
    const size_t half = length / 2;
    const unsigned other = device->slot ^ 1u;
    unsigned difference = 0;
    uint32_t locks;
    int keyed;
    TRY(check_suite(device));
    if (!key) return BLUEDAEL_INVALID;
    if (length != 32 && length != 64) return BLUEDAEL_UNSUPPORTED;
    for (size_t i = 0; i < half; i++) difference |= (unsigned)(key[i] ^ key[half + i]);
    if (!difference) return BLUEDAEL_EQUAL_KEYS;
    TRY(bluedael_priv_settle(device, visit(device, other, &locks, &keyed)));
    if (GET(locks, LOCK, KEY)) return BLUEDAEL_LOCKED;
    TRY(bluedael_priv_load(device, device->slot, key, half));
    return bluedael_priv_load(device, other, key + half, half);
}

static bluedael_result set_locks(bluedael_device *device, uint32_t locks) {
    uint32_t found;
    int keyed;
    TRY(visit(device, device->slot, &found, &keyed));
    /* The slot may hold the self-test's key, which later software would take for a real one. */
    if (GET(locks, LOCK, KEY) && !keyed) locks |= MASK(LOCK, MODES);
    TRY(put(device, AT(LOCK), locks));
    TRY(get(device, AT(LOCK), &found));
    return (found & locks) == locks ? BLUEDAEL_OK : BLUEDAEL_BUS_ERROR;
}

bluedael_result bluedael_lock(bluedael_device *device, uint32_t locks) {
    TRY(check_suite(device));
    if (locks & ~ANY_LOCK) return BLUEDAEL_INVALID;
    if (has_foreign_key(device, device->slot)) return BLUEDAEL_KEY_CHANGED;
    return bluedael_priv_settle(device, set_locks(device, locks));
}

bluedael_result bluedael_get_locks(bluedael_device *device, uint32_t *locks) {
    int keyed;
    TRY(check_suite(device));
    if (!locks) return BLUEDAEL_INVALID;
    return bluedael_priv_settle(device, visit(device, device->slot, locks, &keyed));
}

bluedael_result bluedael_restrict_access(bluedael_device *device, uint32_t access) {
    TRY(check_suite(device));
    if (access & ~ANY_ACCESS) return BLUEDAEL_INVALID;
    TRY(bluedael_priv_settle(device, bluedael_priv_abandon(device)));
    return bluedael_priv_settle(device, put(device, AT(ACCESS), access));
}
