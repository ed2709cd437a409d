/* Contexts, which are in bluedael_context.c. Any number of them share a peripheral, each with its
 * own key and its own message in ECB, CBC, CFB, OFB or CTR, which may be split at any byte.
 *
 * A context puts its key and its chaining value back whenever something else has displaced them.
 * Calls still must not overlap: where threads share a peripheral, hold one mutex around each. */
#ifndef BLUEDAEL_CONTEXT_H
#define BLUEDAEL_CONTEXT_H

#include "bluedael.h"

#ifdef __cplusplus
extern "C" {
#endif

/* After bluedael_context_load, `device` serves for any other call under the context's key. The
 * other fields are the driver's own. It holds keystream or text while a message is open. */
typedef struct {
    bluedael_device device;
    const uint8_t *key;
    size_t key_length;
    uint32_t load, turn; /* the tickets of its key and its message */
    bluedael_mode mode;
    bluedael_direction direction;
    uint8_t slot, started;
    uint8_t used; /* bytes of `block`: text held back in ECB and CBC, or else keystream spent */
    uint8_t chain[BLUEDAEL_BLOCK_BYTES], block[BLUEDAEL_BLOCK_BYTES];
} bluedael_context;

/* Makes a context on the peripheral and the selected slot of `device`, and touches no register.
 * `key` is not copied, so it must stay as it is while the context is in use. It is loaded again
 * even after a zeroize: to be rid of a key, wipe it too.
 *
 * With a null `key` the context uses the one that `device` has now, such as a sideloaded one. It
 * cannot load that again, and gives BLUEDAEL_KEY_CHANGED or BLUEDAEL_NO_KEY once it has gone.
 *
 * The result is BLUEDAEL_UNSUPPORTED beyond the first BLUEDAEL_PERIPHERALS peripherals. */
bluedael_result bluedael_context_init(bluedael_context *context, const bluedael_device *device,
                                      const uint8_t *key, size_t length);

/* Loads the context's key, unless it is still there. The next two calls do so by themselves. */
bluedael_result bluedael_context_load(bluedael_context *context);

/* Starts a message, and drops the context's last. `iv` is 16 bytes; ECB ignores it. */
bluedael_result bluedael_context_start(bluedael_context *context, bluedael_mode mode,
                                       bluedael_direction direction, const uint8_t *iv);

/* Runs the next `length` bytes, and gives `*written` bytes of the result. In CFB, OFB and CTR those
 * are as many. ECB and CBC hold part of a block back, so `out` needs room for `length` + 15 bytes.
 * `in` and `out` may overlap in any way. Any failure but BLUEDAEL_BUSY ends the message. */
bluedael_result bluedael_context_update(bluedael_context *context, const uint8_t *in, size_t length,
                                        uint8_t *out, size_t *written);

/* Ends the message and wipes it. If part of a block was held back, it gives BLUEDAEL_BAD_LENGTH. */
bluedael_result bluedael_context_finish(bluedael_context *context);

#ifdef __cplusplus
}
#endif

#endif
