/* The calls for the suite peripherals: key slots and locks, which are in bluedael_slots.c, and GCM,
 * GMAC, CCM, CMAC and XTS, which are in bluedael_schemes.c. Both need bluedael.c.
 *
 * Every call gives BLUEDAEL_UNSUPPORTED where CAPS.SUITE is clear. On AXI, so do the schemes unless
 * the device came from bluedael_init_with_transfer. Lengths are in bytes, and a pointer may be null
 * if its length is zero. */
#ifndef BLUEDAEL_SUITE_H
#define BLUEDAEL_SUITE_H

#include "bluedael.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Slots and locks. Each call but the first ends any message that is not suspended. */

/* Chooses slot 0 or 1 for later keys, locks and messages. An open message keeps its own. */
bluedael_result bluedael_select_slot(bluedael_device *device, unsigned slot);

/* Loads XTS's 32 or 64 bytes: the first half into the selected slot, and the tweak key into the
 * other. If the halves are equal or either slot is locked, it loads neither. */
bluedael_result bluedael_set_xts_key(bluedael_device *device, const uint8_t *key, size_t length);

/* The bits of LOCK. */
#define BLUEDAEL_LOCK_KEY 0x1u
#define BLUEDAEL_LOCK_SUSPEND 0x2u
#define BLUEDAEL_LOCK_DIRECTION(direction) (0x4u << (direction))
#define BLUEDAEL_LOCK_MODE(mode) (UINT32_C(0x100) << (mode))
#define BLUEDAEL_LOCK_SCHEME(scheme) (UINT32_C(0x1000) << (scheme))
#define BLUEDAEL_LOCK_ALL_MODES UINT32_C(0x3ff00)
/* Keeps a slot to the key that it has, and to one scheme. */
#define BLUEDAEL_LOCK_ALL_BUT(scheme)            \
    (BLUEDAEL_LOCK_KEY | BLUEDAEL_LOCK_SUSPEND | \
     (BLUEDAEL_LOCK_ALL_MODES & ~BLUEDAEL_LOCK_SCHEME(scheme)))

/* Forbids things to the selected slot until reset, and reads the bits back. BLUEDAEL_LOCK_KEY on a
 * slot with no key of yours locks every mode too. */
bluedael_result bluedael_lock(bluedael_device *device, uint32_t locks);
bluedael_result bluedael_get_locks(bluedael_device *device, uint32_t *locks);

/* The bits of ACCESS. */
#define BLUEDAEL_ACCESS_SECURE 0x1u
#define BLUEDAEL_ACCESS_PRIVILEGED 0x2u
#define BLUEDAEL_ACCESS_NO_SIDELOAD 0x4u

/* Sets bits of ACCESS until reset. It makes no access afterwards, since that may be refused. */
bluedael_result bluedael_restrict_access(bluedael_device *device, uint32_t access);

/* Whole messages, under the selected slot. `in` and `out` are the same or do not overlap. A call
 * that fails has either left `out` and `tag` alone, or filled them with zeros. */

/* GCM or CCM. `data` is the associated data. Never use a nonce twice under one key. */
bluedael_result bluedael_aead_encrypt(bluedael_device *device, bluedael_scheme scheme,
                                      const uint8_t *nonce, size_t nonce_length,
                                      const uint8_t *data, size_t data_length, const uint8_t *in,
                                      uint8_t *out, size_t length, uint8_t *tag, size_t tag_length);

/* The hardware checks the tag. If it is wrong, the result is BLUEDAEL_BAD_TAG and `out` is zeros.
 * Until the call returns, `out` holds unchecked plaintext, so let nothing else read it. */
bluedael_result bluedael_aead_decrypt(bluedael_device *device, bluedael_scheme scheme,
                                      const uint8_t *nonce, size_t nonce_length,
                                      const uint8_t *data, size_t data_length, const uint8_t *in,
                                      uint8_t *out, size_t length, const uint8_t *tag,
                                      size_t tag_length);

/* GMAC, or CMAC, whose `iv_length` is zero. */
bluedael_result bluedael_mac(bluedael_device *device, bluedael_scheme scheme, const uint8_t *iv,
                             size_t iv_length, const uint8_t *data, size_t length, uint8_t *tag,
                             size_t tag_length);
bluedael_result bluedael_mac_verify(bluedael_device *device, bluedael_scheme scheme,
                                    const uint8_t *iv, size_t iv_length, const uint8_t *data,
                                    size_t length, const uint8_t *tag, size_t tag_length);

/* One data unit. `tweak` is 16 bytes; a sector's number goes there little-endian. It gives
 * BLUEDAEL_NO_KEY unless both slots hold keys of 16 bytes, or both of 32. */
bluedael_result bluedael_xts(bluedael_device *device, bluedael_direction direction,
                             const uint8_t *tweak, const uint8_t *in, uint8_t *out, size_t length);

/* Messages in parts, which may be split at any byte. A failure ends the message, and so does any
 * call that starts another or loads a key. Its later calls then give BLUEDAEL_NO_MESSAGE.
 *
 * Decryption here gives plaintext before its tag is checked. Do not act on any of it until
 * bluedael_verify has returned BLUEDAEL_OK. */

/* The fields are the driver's own. It must not move while it is open. While it is suspended it may,
 * and it is as secret as the key. It is wiped when the message ends in a call that names it. */
typedef struct {
    bluedael_setup setup;
    bluedael_direction direction;
    uint64_t count;    /* bytes that the caller has given to the open segment */
    uint32_t locks;    /* of the slots that it uses */
    uint32_t loads[2]; /* the device's, when it began */
    uint32_t context[12];
    uint8_t slot, segment, suspended, held;
    uint8_t bytes[2 * BLUEDAEL_BLOCK_BYTES]; /* the `held` that the hardware has yet to get */
} bluedael_message;

/* Begins a message under the selected slot. To check a tag, GMAC's and CMAC's too, decrypt. */
bluedael_result bluedael_begin(bluedael_device *device, bluedael_message *message,
                               const bluedael_setup *setup, bluedael_direction direction);

/* Adds associated data, or in GMAC and CMAC the message. All of it comes before any text. */
bluedael_result bluedael_add_data(bluedael_device *device, bluedael_message *message,
                                  const uint8_t *data, size_t length);

/* Adds text, and gives the next `*written` bytes of the result. Part of a block is held back until
 * more comes or the declared length is reached, and in XTS so is the block before a short last one.
 * So `out` needs room for `length` + 15 bytes, or + 31 in XTS, unless nothing was held back before.
 * `in` and `out` may overlap in any way. */
bluedael_result bluedael_add_text(bluedael_device *device, bluedael_message *message,
                                  const uint8_t *in, size_t length, uint8_t *out, size_t *written);

/* Ends an encryption, or XTS in either direction, and gives the tag. In GCM, up to 15 last bytes of
 * the result go to `out`. The other schemes have none, and take null for `out` and `written`. */
bluedael_result bluedael_finish(bluedael_device *device, bluedael_message *message, uint8_t *out,
                                size_t *written, uint8_t *tag);

/* Ends a decryption in the same way, and has the hardware check the tag. */
bluedael_result bluedael_verify(bluedael_device *device, bluedael_message *message, uint8_t *out,
                                size_t *written, const uint8_t *tag);

/* Drops a message, whether open or suspended, and wipes it. */
bluedael_result bluedael_abort(bluedael_device *device, bluedael_message *message);

/* Moves the open message out of the hardware, between any two calls. After BLUEDAEL_LOCKED it is
 * still open. */
bluedael_result bluedael_suspend(bluedael_device *device, bluedael_message *message);

/* Opens a suspended message again; after a failure it is still suspended. The result is
 * BLUEDAEL_KEY_CHANGED if a slot that it uses has been loaded since it began. */
bluedael_result bluedael_resume(bluedael_device *device, bluedael_message *message);

/* The same with no such check, for a caller that has loaded the message's own keys again. This is
 * also the way to resume after bluedael_init, or in a later program. */
bluedael_result bluedael_resume_rekeyed(bluedael_device *device, bluedael_message *message);

#ifdef __cplusplus
}
#endif

#endif
