/* AES key wrap (SP 800-38F), which is in bluedael_wrap.c. It runs over ECB on any peripheral, under
 * the device's key, and ends any message. `in` and `out` may overlap in any way. A call that fails
 * gives a `*written` of zero, and has either left `out` alone or filled it with zeros. */
#ifndef BLUEDAEL_WRAP_H
#define BLUEDAEL_WRAP_H

#include "bluedael.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BLUEDAEL_KW = 0, /* RFC 3394: a multiple of 8 bytes, from 16 */
    BLUEDAEL_KWP = 1 /* RFC 5649: from 1 to 2^32 - 1 bytes */
} bluedael_wrapping;

/* The room that the result of wrapping `length` bytes needs. */
#define BLUEDAEL_WRAPPED_BYTES(length) (((length) + 7) / 8 * 8 + 8)

bluedael_result bluedael_wrap(bluedael_device *device, bluedael_wrapping wrapping,
                              const uint8_t *in, size_t length, uint8_t *out, size_t *written);

/* `out` needs room for `length` - 8 bytes. If `in` is not authentic the result is BLUEDAEL_BAD_TAG,
 * with no branch on which check failed. Until the call returns, let nothing else read `out`. */
bluedael_result bluedael_unwrap(bluedael_device *device, bluedael_wrapping wrapping,
                                const uint8_t *in, size_t length, uint8_t *out, size_t *written);

#ifdef __cplusplus
}
#endif

#endif
