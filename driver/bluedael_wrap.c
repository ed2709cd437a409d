/* KW and KWP of SP 800-38F. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

#include "bluedael_wrap.h"

enum { HALF = BLOCK / 2, PASSES = 6 };

/* The standard's A, and then the semiblock that is being worked on. The words align it. */
typedef union {
    uint8_t bytes[BLOCK];
    uint32_t words[BLOCK / 4];
} pair;

static void add_step(pair *block, size_t step) {
    for (size_t i = HALF; i--; step >>= 8) block->bytes[i] ^= (uint8_t)step;
}

/* The standard's W or its inverse, in place, on A and `length` bytes of `text`. One semiblock is
 * KWP's short case, which is a single block of ECB. */
static bluedael_result transform(bluedael_device *device, bluedael_direction direction, pair *block,
                                 uint8_t *text, size_t length) {
    const int is_short = length == HALF, forward = direction == BLUEDAEL_ENCRYPT;
    size_t steps = is_short ? 1 : 0;
    /* A product could call the compiler's library. */
    for (size_t at = 0; !is_short && at < length; at += HALF) steps += PASSES;
    TRY(bluedael_start(device, BLUEDAEL_ECB, direction, NULL));
    for (size_t done = 0, at = 0; done < steps; done++) {
        uint8_t *const half = text + (forward ? at : length - HALF - at);
        if (!forward && !is_short) add_step(block, steps - done);
        move(block->bytes + HALF, half, HALF);
        TRY(bluedael_update(device, block->bytes, block->bytes, BLOCK));
        move(half, block->bytes + HALF, HALF);
        if (forward && !is_short) add_step(block, done + 1);
        at = at + HALF == length ? 0 : at + HALF;
    }
    return BLUEDAEL_OK;
}

/* Byte `i` of the first A, for a plaintext of `length` bytes. */
static uint8_t check_byte(bluedael_wrapping wrapping, uint32_t length, unsigned i) {
    if (wrapping == BLUEDAEL_KW) return 0xa6;
    return (uint8_t)((i < 4 ? UINT32_C(0xa65959a6) : length) >> (24 - 8 * (i % 4)));
}

static int can_wrap(bluedael_wrapping wrapping, size_t length) {
    if (length > SIZE_MAX - BLOCK) return 0;
    if (wrapping == BLUEDAEL_KW) return length >= BLOCK && length % HALF == 0;
    return length && (uint32_t)length == length;
}

static bluedael_result check_arguments(const bluedael_device *device, bluedael_wrapping wrapping,
                                       const uint8_t *in, const uint8_t *out, size_t *written) {
    if (written) *written = 0;
    TRY(check_usable(device));
    if ((unsigned)wrapping > BLUEDAEL_KWP) return BLUEDAEL_UNSUPPORTED;
    return in && out && written ? BLUEDAEL_OK : BLUEDAEL_INVALID;
}

bluedael_result bluedael_wrap(bluedael_device *device, bluedael_wrapping wrapping,
                              const uint8_t *in, size_t length, uint8_t *out, size_t *written) {
    pair block;
    TRY(check_arguments(device, wrapping, in, out, written));
    if (!can_wrap(wrapping, length)) return BLUEDAEL_BAD_LENGTH;
    const size_t total = BLUEDAEL_WRAPPED_BYTES(length);
    move(out + HALF, in, length);
    bluedael_priv_wipe(out + HALF + length, total - HALF - length);
    for (unsigned i = 0; i < HALF; i++) block.bytes[i] = check_byte(wrapping, (uint32_t)length, i);
    const bluedael_result result =
        transform(device, BLUEDAEL_ENCRYPT, &block, out + HALF, total - HALF);
    move(out, block.bytes, HALF);
    bluedael_priv_wipe(&block, sizeof block);
    if (result == BLUEDAEL_OK) {
        *written = total;
    } else {
        bluedael_priv_wipe(out, total);
    }
    return result;
}

/* The plaintext's length, or zero if A or the padding is wrong. */
static size_t checked_length(bluedael_wrapping wrapping, const pair *block, const uint8_t *text,
                             size_t padded) {
    /* KWP's length says how much padding there is. A length that is out of range then differs. */
    const uint32_t padding = wrapping == BLUEDAEL_KWP ? (0u - block->bytes[HALF - 1]) % HALF : 0;
    const size_t length = padded - padding;
    uint32_t wrong = wrapping == BLUEDAEL_KWP && (uint32_t)length != length;
    for (unsigned i = 0; i < HALF; i++) {
        const uint32_t is_padding = 0 - ((i - padding) >> 31);
        wrong |= (uint32_t)(block->bytes[i] ^ check_byte(wrapping, (uint32_t)length, i));
        wrong |= text[padded - 1 - i] & is_padding;
    }
    return wrong ? 0 : length;
}

bluedael_result bluedael_unwrap(bluedael_device *device, bluedael_wrapping wrapping,
                                const uint8_t *in, size_t length, uint8_t *out, size_t *written) {
    pair block;
    TRY(check_arguments(device, wrapping, in, out, written));
    const size_t padded = length - HALF;
    /* KWP's least plaintext of this padded length is seven bytes shorter. */
    if (length < BLOCK || length % HALF ||
        !can_wrap(wrapping, wrapping == BLUEDAEL_KWP ? padded - 7 : padded)) {
        return BLUEDAEL_BAD_LENGTH;
    }
    move(block.bytes, in, HALF);
    move(out, in + HALF, padded);
    const bluedael_result result = transform(device, BLUEDAEL_DECRYPT, &block, out, padded);
    if (result == BLUEDAEL_OK) *written = checked_length(wrapping, &block, out, padded);
    bluedael_priv_wipe(&block, sizeof block);
    if (*written) return BLUEDAEL_OK;
    bluedael_priv_wipe(out, padded);
    return result == BLUEDAEL_OK ? BLUEDAEL_BAD_TAG : result;
}
