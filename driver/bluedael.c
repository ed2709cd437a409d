/* All that bluedael_init needs: the bus, keys, the five chained modes, the segments of the schemes,
 * and the self-test. It is one file because programs for the first release compile no other. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

/* A word of a caller's buffer is moved whole only where its order and its aliasing are known. */
#if defined(__GNUC__) && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint32_t __attribute__((may_alias)) buffer_word;
#define IS_ALIGNED(bytes) ((uintptr_t)(bytes) % 4 == 0)
#else
typedef uint32_t buffer_word;
#define IS_ALIGNED(bytes) 0
#endif

/* The loop over blocks is always inlined, and the rest of a message's path unless size is asked. */
#ifdef __GNUC__
#define INNER static inline __attribute__((always_inline))
#else
#define INNER static inline
#endif
#if FOR_SIZE
#define HOT static
#else
#define HOT INNER
#endif

/* Reads of STATUS within which a suite peripheral has finished any beat. */
enum { POLLS_FOR_A_BEAT = 100 };

static const uint32_t zero_words[BLOCK / 4] = {0};
static const uint8_t *const zeros = (const uint8_t *)zero_words;

static bluedael_ledger ledgers[BLUEDAEL_PERIPHERALS];

bluedael_result bluedael_mmio_read(void *base, uint32_t offset, uint32_t *value) {
    BLUEDAEL_BARRIER();
    *value = ((volatile uint32_t *)base)[offset / 4];
    BLUEDAEL_BARRIER();
    return BLUEDAEL_OK;
}

bluedael_result bluedael_mmio_write(void *base, uint32_t offset, uint32_t value) {
    BLUEDAEL_BARRIER();
    ((volatile uint32_t *)base)[offset / 4] = value;
    BLUEDAEL_BARRIER();
    return BLUEDAEL_OK;
}

void bluedael_priv_wipe(void *bytes, size_t length) {
    for (size_t i = 0; bytes && i < length; i++) ((volatile uint8_t *)bytes)[i] = 0;
}

INNER uint32_t reversed(uint32_t word) {
    const uint32_t turned = word << 16 | word >> 16, lanes = 0x00ff00ff;
    return (turned & lanes) << 8 | (turned >> 8 & lanes);
}

/* Between memory's order and the bus's. With CTRL.SWAP set, the peripheral does it. */
INNER uint32_t ordered(uint32_t word, int swap) { return swap ? word : reversed(word); }

/* From one to four bytes as a word, the first in its low bits, and the other way. */
HOT uint32_t load_word(const uint8_t *bytes, size_t length) {
    uint32_t word = 0;
    if (length >= 4) {
        return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
    }
    while (length--) word = word << 8 | bytes[length];
    return word;
}

HOT void store_word(uint8_t *bytes, size_t length, uint32_t word) {
    bytes[0] = (uint8_t)word;
    if (length > 1) bytes[1] = (uint8_t)(word >> 8);
    if (length > 2) bytes[2] = (uint8_t)(word >> 16);
    if (length > 3) bytes[3] = (uint8_t)(word >> 24);
}

/* Writes `total` bytes to a port: the `length` given, and then zeros. */
static bluedael_result put_bytes(const bluedael_device *device, uint32_t offset,
                                 const uint8_t *bytes, size_t length, size_t total, int swap) {
    for (size_t i = 0; i < total; i += 4) {
        const uint32_t word = i < length ? load_word(bytes + i, length - i) : 0;
        TRY(put(device, offset, ordered(word, swap)));
    }
    return BLUEDAEL_OK;
}

/* Reads four words, `stride` bytes apart, and keeps at most `length` bytes of them. */
static bluedael_result get_bytes(const bluedael_device *device, uint32_t offset, uint32_t stride,
                                 uint8_t *bytes, size_t length, int swap) {
    for (size_t i = 0; i < BLOCK; i += 4, offset += stride) {
        uint32_t word;
        TRY(get(device, offset, &word));
        if (i < length) store_word(bytes + i, length - i, ordered(word, swap));
    }
    return BLUEDAEL_OK;
}

/* The fast bus. No access there can fail, and a read of DATA_OUT waits for its result. */

typedef volatile uint32_t *port;

HOT port port_at(const bluedael_device *device, uint32_t offset) {
    return device->mapped + offset / 4;
}

static void write_block(port to, const uint8_t *in, size_t length, int swap) {
    if (swap && length >= BLOCK && IS_ALIGNED(in)) {
        const buffer_word *const words = (const void *)in;
        *to = words[0], *to = words[1], *to = words[2], *to = words[3];
    } else {
        for (size_t i = 0; i < BLOCK; i += 4) {
            *to = i < length ? ordered(load_word(in + i, length - i), swap) : 0;
        }
    }
    BLUEDAEL_BARRIER();
}

static void read_block(port from, uint8_t *out, size_t length, int swap) {
    if (swap && length >= BLOCK && IS_ALIGNED(out)) {
        buffer_word *const words = (void *)out;
        words[0] = *from, words[1] = *from, words[2] = *from, words[3] = *from;
    } else {
        for (size_t i = 0; i < BLOCK; i += 4) {
            const uint32_t word = *from;
            if (i < length) store_word(out + i, length - i, ordered(word, swap));
        }
    }
    BLUEDAEL_BARRIER();
}

/* The loop that sets the driver's speed: it writes a block and reads one, at least once. The next
 * block is loaded between the stores of a result, each of which keeps a simple bus for a while. */
INNER void exchange(port to, port from, const buffer_word *in, const buffer_word *end,
                    buffer_word *out, int swap) {
    uint32_t a = in[0], b = in[1], c = in[2], d = in[3], e, f, g, h;
    for (;; out += 4) {
        *to = ordered(a, swap), *to = ordered(b, swap);
        *to = ordered(c, swap), *to = ordered(d, swap);
        BLUEDAEL_BARRIER();
        e = *from, f = *from, g = *from, h = *from;
        BLUEDAEL_BARRIER();
        if (UNLIKELY((in += 4) == end)) break;
        out[0] = ordered(e, swap), a = in[0];
        out[1] = ordered(f, swap), b = in[1];
        out[2] = ordered(g, swap), c = in[2];
        out[3] = ordered(h, swap), d = in[3];
    }
    out[0] = ordered(e, swap), out[1] = ordered(f, swap);
    out[2] = ordered(g, swap), out[3] = ordered(h, swap);
}

/* Only the schemes have blocks with no result, and they always swap. */
HOT void run_aligned(port to, port from, const buffer_word *in, buffer_word *out, size_t length,
                     int swap) {
    const buffer_word *const end = in + length / 4;
    if (!out) {
        for (; in != end; in += 4) *to = in[0], *to = in[1], *to = in[2], *to = in[3];
    } else if (swap) {
        exchange(to, from, in, end, out, 1);
    } else {
        exchange(to, from, in, end, out, 0);
    }
}

HOT bluedael_result put_block(const bluedael_device *device, uint32_t offset, const uint8_t *in,
                              size_t length, int swap) {
    if (UNLIKELY(!device->mapped)) return put_bytes(device, offset, in, length, BLOCK, swap);
    write_block(port_at(device, offset), in, length, swap);
    return BLUEDAEL_OK;
}

bluedael_result bluedael_priv_put_block(const bluedael_device *device, const uint8_t *in,
                                        size_t length, int swap) {
    return put_block(device, AT(DATA_IN), in, length, swap);
}

bluedael_result bluedael_priv_get_block(const bluedael_device *device, uint8_t *out, size_t length,
                                        int swap) {
    if (!device->mapped) return get_bytes(device, AT(DATA_OUT), 0, out, length, swap);
    read_block(port_at(device, AT(DATA_OUT)), out, length, swap);
    return BLUEDAEL_OK;
}

bluedael_result bluedael_priv_set_swap(const bluedael_device *device, int swap) {
    uint32_t ctrl;
    TRY(get(device, AT(CTRL), &ctrl));
    return put(device, AT(CTRL), (ctrl & ~MASK(CTRL, SWAP)) | PUT(swap, CTRL, SWAP));
}

static bluedael_result poll_status(const bluedael_device *device, uint32_t mask, int keyed,
                                   uint32_t limit) {
    for (uint32_t polls = 0; polls < limit && polls < device->bus->poll_limit; polls++) {
        uint32_t status;
        TRY(get(device, AT(STATUS), &status));
        if (keyed && !GET(status, STATUS, KEY_VALID)) return BLUEDAEL_NO_KEY;
        if (status & mask) return BLUEDAEL_OK;
    }
    return BLUEDAEL_TIMEOUT;
}

bluedael_result bluedael_priv_wait(const bluedael_device *device, uint32_t mask, int keyed) {
    return poll_status(device, mask, keyed, UINT32_MAX);
}

static bluedael_result wait_idle(const bluedael_device *device) {
    return bluedael_priv_wait(device, MASK(STATUS, IDLE), 1);
}

bluedael_result bluedael_zeroize(bluedael_device *device) {
    bluedael_ledger *const ledger = device->ledger;
    take_turn(device);
    if (ledger) ledger->keys[0] = ledger->keys[1] = ledger->busy = 0;
    return put(device, AT(COMMAND), MASK(COMMAND, ZEROIZE));
}

/* Zeroizes, and waits until a key can be loaded: a result that a stalled stream has not taken
 * outlasts zeroize. With the old key gone, a refusal that the bus hides still shows, as no key. */
static bluedael_result drop_key(bluedael_device *device) {
    TRY(bluedael_zeroize(device));
    return bluedael_priv_wait(device, MASK(STATUS, IDLE), 0);
}

bluedael_result bluedael_priv_abandon(bluedael_device *device) {
    take_turn(device);
    TRY(put(device, AT(COMMAND), MASK(COMMAND, SUSPEND)));
    const bluedael_result result =
        poll_status(device, MASK(STATUS, SUSPENDED), 0, POLLS_FOR_A_BEAT);
    /* Other software has left something half-written or untaken. */
    if (result == BLUEDAEL_TIMEOUT) return drop_key(device);
    TRY(result);
    return put(device, AT(COMMAND), MASK(COMMAND, ABORT));
}

/* A sequence that broke off may have left a value half-written, which only zeroize discards. Any
 * other failure spares the keys, since a locked one cannot be loaded again. */
bluedael_result bluedael_priv_settle(bluedael_device *device, bluedael_result result) {
    if (result == BLUEDAEL_OK) return result;
    const int broke_off = result == BLUEDAEL_TIMEOUT || result == BLUEDAEL_BUS_ERROR;
    if (broke_off || !is_suite(device) || bluedael_priv_abandon(device) != BLUEDAEL_OK) {
        (void)bluedael_zeroize(device);
    }
    return result;
}

bluedael_result bluedael_priv_inspect(const bluedael_device *device, unsigned slot, uint32_t *lock,
                                      int *keyed) {
    uint32_t status;
    TRY(put(device, AT(CTRL), PUT(slot, CTRL, SLOT)));
    TRY(get(device, AT(LOCK), lock));
    TRY(get(device, AT(STATUS), &status));
    *keyed = GET(status, STATUS, KEY_VALID) && !(device->stale >> slot & 1);
    return BLUEDAEL_OK;
}

/* Whether the hardware's own view of a slot can be taken for this device's. */
HOT int is_trusted(const bluedael_device *device, unsigned slot) {
    return !(device->stale >> slot & 1) && !has_foreign_key(device, slot);
}

/* Whether a slot may and can run the mode with this bit of LOCK.MODES. Adds its LOCK to `locks`. */
static bluedael_result admit(const bluedael_device *device, unsigned slot, unsigned mode,
                             bluedael_direction direction, uint32_t *locks) {
    const uint32_t way = direction == BLUEDAEL_ENCRYPT ? MASK(LOCK, ENCRYPT) : MASK(LOCK, DECRYPT);
    uint32_t lock;
    int keyed;
    TRY(bluedael_priv_inspect(device, slot, &lock, &keyed));
    *locks |= lock;
    if (lock & (way | PUT(1u << mode, LOCK, MODES))) return BLUEDAEL_LOCKED;
    if (has_foreign_key(device, slot)) return BLUEDAEL_KEY_CHANGED;
    return keyed ? BLUEDAEL_OK : BLUEDAEL_NO_KEY;
}

/* The same for every slot that a message uses. */
static bluedael_result admit_all(const bluedael_device *device, unsigned slot, unsigned mode,
                                 bluedael_direction direction, uint32_t *locks) {
    uint32_t found = 0;
    if (mode == (unsigned)BLUEDAEL_CTR + (unsigned)BLUEDAEL_XTS) {
        TRY(admit(device, slot ^ 1, mode, direction, &found));
    }
    TRY(admit(device, slot, mode, direction, &found));
    if (locks) *locks = found;
    return BLUEDAEL_OK;
}

/* Whether a suite peripheral takes the message that has been set up. Only a refusal is worth the
 * time of finding out why. If no slot is at fault, XTS does not take its keys' lengths. */
HOT bluedael_result check_ready(const bluedael_device *device, unsigned slot, unsigned mode,
                                bluedael_direction direction) {
    uint32_t status;
    TRY(get(device, AT(STATUS), &status));
    if (GET(status, STATUS, READY)) return BLUEDAEL_OK;
    TRY(admit_all(device, slot, mode, direction, NULL));
    return BLUEDAEL_NO_KEY;
}

static bluedael_result write_key(const bluedael_device *device, unsigned slot, const uint8_t *key,
                                 size_t length) {
    TRY(put(device, AT(CTRL), PUT(length / 8 - 2, CTRL, KEY_LEN) | PUT(slot, CTRL, SLOT)));
    return put_bytes(device, AT(KEY), key, length, length, 0);
}

/* Notes that the slot is about to get a key of this device's. */
static void claim(bluedael_device *device, unsigned slot) {
    bluedael_ledger *const ledger = device->ledger;
    device->stale = (uint8_t)(device->stale | 1u << slot);
    device->loads[slot] = ledger ? new_ticket(ledger) : device->loads[slot] + 1;
    if (ledger) ledger->keys[slot] = device->loads[slot];
}

/* Rids a slot of its key. Only zeroize can empty one, and it would empty both, so on a suite
 * peripheral the slot is marked stale, and keeps a key that the driver will not use. */
static bluedael_result vacate(bluedael_device *device, unsigned slot, int for_sideload) {
    uint32_t lock, access = 0;
    int keyed;
    if (!is_suite(device)) {
        TRY(drop_key(device));
        claim(device, slot);
        return BLUEDAEL_OK;
    }
    TRY(bluedael_priv_abandon(device));
    TRY(bluedael_priv_inspect(device, slot, &lock, &keyed));
    if (for_sideload) TRY(get(device, AT(ACCESS), &access));
    if (GET(lock, LOCK, KEY) || GET(access, ACCESS, NO_SIDELOAD)) return BLUEDAEL_LOCKED;
    claim(device, slot);
    /* This clears STATUS.SIDELOADED, so that a refusal shows even on a bus that hides it. */
    return for_sideload ? write_key(device, slot, zeros, BLOCK) : BLUEDAEL_OK;
}

static bluedael_result confirm_key(bluedael_device *device, unsigned slot, int sideloaded) {
    uint32_t status;
    TRY(wait_idle(device));
    if (sideloaded && is_suite(device)) {
        TRY(get(device, AT(STATUS), &status));
        if (!GET(status, STATUS, SIDELOADED)) return BLUEDAEL_NO_KEY;
    }
    device->stale = (uint8_t)(device->stale & ~(1u << slot));
    return BLUEDAEL_OK;
}

bluedael_result bluedael_priv_load(bluedael_device *device, unsigned slot, const uint8_t *key,
                                   size_t length) {
    TRY(bluedael_priv_settle(device, vacate(device, slot, !key)));
    if (key) {
        TRY(bluedael_priv_settle(device, write_key(device, slot, key, length)));
    } else {
        /* A port that offers no key leaves nothing half-written. */
        TRY(put(device, AT(COMMAND), MASK(COMMAND, SIDELOAD)));
    }
    return bluedael_priv_settle(device, confirm_key(device, slot, !key));
}

static int has_key_length(const bluedael_device *device, size_t length) {
    return (length == 16 || length == 24 || length == 32) &&
           (GET(device->caps, CAPS, KEY_LENS) >> (length / 8 - 2) & 1);
}

static int has_mode(const bluedael_device *device, bluedael_mode mode) {
    return (unsigned)mode <= BLUEDAEL_CTR && (GET(device->caps, CAPS, MODES) >> mode & 1);
}

bluedael_result bluedael_set_key(bluedael_device *device, const uint8_t *key, size_t length) {
    TRY(check_usable(device));
    if (!key) return BLUEDAEL_INVALID;
    if (!has_key_length(device, length)) return BLUEDAEL_UNSUPPORTED;
    return bluedael_priv_load(device, device->slot, key, length);
}

bluedael_result bluedael_sideload_key(bluedael_device *device) {
    TRY(check_usable(device));
    if (!GET(device->caps, CAPS, SIDELOAD)) return BLUEDAEL_UNSUPPORTED;
    return bluedael_priv_load(device, device->slot, NULL, 0);
}

static bluedael_result configure(bluedael_device *device, bluedael_mode mode,
                                 bluedael_direction direction, const uint8_t *iv) {
    const unsigned slot = device->slot;
    if (is_suite(device)) {
        TRY(bluedael_priv_abandon(device));
        if (device->stale >> slot & 1) TRY(admit_all(device, slot, mode, direction, NULL));
    } else {
        take_turn(device);
        TRY(wait_idle(device));
    }
    /* Each update is a packet of its own on a stream, so the chain must outlast tlast. */
    TRY(put(device, AT(CTRL),
            PUT(mode, CTRL, MODE) | PUT(direction, CTRL, DECRYPT) | MASK(CTRL, CHAIN) |
                PUT(slot, CTRL, SLOT)));
    if (mode != BLUEDAEL_ECB) TRY(put_block(device, AT(IV), iv, BLOCK, 0));
    return is_suite(device) ? check_ready(device, slot, mode, direction) : BLUEDAEL_OK;
}

bluedael_result bluedael_start(bluedael_device *device, bluedael_mode mode,
                               bluedael_direction direction, const uint8_t *iv) {
    if (is_busy(device)) return BLUEDAEL_BUSY;
    device->in_message = 0;
    TRY(check_usable(device));
    if (!has_mode(device, mode)) return BLUEDAEL_UNSUPPORTED;
    if ((unsigned)direction > BLUEDAEL_DECRYPT || (mode != BLUEDAEL_ECB && !iv)) {
        return BLUEDAEL_INVALID;
    }
    /* These two must not settle, which would wipe a key that is someone else's. */
    if (has_foreign_key(device, device->slot)) return BLUEDAEL_KEY_CHANGED;
    if (device->stale && !is_suite(device)) return BLUEDAEL_NO_KEY;
    TRY(bluedael_priv_settle(device, configure(device, mode, direction, iv)));
    device->mode = mode;
    device->in_message = 1;
    return BLUEDAEL_OK;
}

/* How far the reads of results trail the writes: by a block, if the peripheral takes two. */
static size_t lag_of(const bluedael_device *device) {
    return GET(device->caps, CAPS, DEPTH) > 1 ? BLOCK : 0;
}

/* Where the last block starts. A segment has one even if it has no bytes. */
static size_t last_block(size_t length) { return length ? (length - 1) / BLOCK * BLOCK : 0; }

HOT void announce(const bluedael_device *device, size_t length, int last) {
    BLUEDAEL_BARRIER();
    if (last) *port_at(device, AT(LAST)) = (uint32_t)length;
    BLUEDAEL_BARRIER();
}

static void run_many(const bluedael_device *device, const uint8_t *in, uint8_t *out, size_t length,
                     int last, int swap) {
    const port to = port_at(device, AT(DATA_IN)), from = port_at(device, AT(DATA_OUT));
    const size_t final = last_block(length), lag = out ? lag_of(device) : 0;
    if (lag) write_block(to, in, BLOCK, swap);
    if (UNLIKELY(final == lag || !IS_ALIGNED(in) || !IS_ALIGNED(out))) {
        for (size_t at = lag; at < final; at += BLOCK) {
            write_block(to, in + at, BLOCK, swap);
            if (out) read_block(from, out + at - lag, BLOCK, swap);
        }
    } else {
        run_aligned(to, from, (const void *)(in + lag), (void *)out, final - lag, swap);
    }
    announce(device, length - final, last);
    write_block(to, in + final, length - final, swap);
    if (lag) read_block(from, out + final - lag, BLOCK, swap);
    if (out) read_block(from, out + final, length - final, swap);
}

/* With no `out`, the blocks have no result. With `last` they end a segment. Most of a scheme's
 * segments are one block, and much of a short message's time, so those skip the loops. */
HOT void run_mapped(const bluedael_device *device, const uint8_t *in, uint8_t *out, size_t length,
                    int last, int swap) {
    if (length > BLOCK) {
        run_many(device, in, out, length, last, swap);
        return;
    }
    announce(device, length, last);
    write_block(port_at(device, AT(DATA_IN)), length ? in : zeros, length ? length : BLOCK, swap);
    if (out) read_block(port_at(device, AT(DATA_OUT)), out, length, swap);
}

/* The same on any other bus. */
static bluedael_result run_polled(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                                  size_t length, int last, int swap) {
    const size_t final = last_block(length), lag = out ? lag_of(device) : 0;
    for (size_t at = 0; at <= final + lag; at += BLOCK) {
        if (at == final && last) TRY(put(device, AT(LAST), (uint32_t)(length - at)));
        if (at <= final) TRY(put_bytes(device, AT(DATA_IN), in + at, length - at, BLOCK, swap));
        if (!out || at < lag) continue;
        TRY(bluedael_priv_wait(device, MASK(STATUS, OUT_VALID), 1));
        TRY(get_bytes(device, AT(DATA_OUT), 0, out + at - lag, length - (at - lag), swap));
    }
    return BLUEDAEL_OK;
}

static bluedael_result run(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                           size_t length) {
    const int streams = GET(device->caps, CAPS, STREAM) != 0;
    /* It is cleared again, since a program may move the message's other blocks by itself. */
    const int swap = is_suite(device) && !streams && device->mapped && length > 2 * BLOCK;
    TRY(wait_idle(device));
    if (swap) TRY(bluedael_priv_set_swap(device, 1));
    if (streams) {
        TRY(device->bus->stream(device->bus->context, in, out, length));
    } else if (device->mapped) {
        run_mapped(device, in, out, length, 0, swap);
    } else {
        TRY(run_polled(device, in, out, length, 0, 0));
    }
    /* If the key is still there, no zeroize has cut into the output. */
    TRY(wait_idle(device));
    return swap ? bluedael_priv_set_swap(device, 0) : BLUEDAEL_OK;
}

bluedael_result bluedael_update(bluedael_device *device, const uint8_t *in, uint8_t *out,
                                size_t length) {
    TRY(check_turn(device, device->in_message));
    if (length == 0) return BLUEDAEL_OK;
    if (!in || !out || (length % BLOCK && device->mode <= BLUEDAEL_CBC)) return BLUEDAEL_INVALID;
    device->in_message = length % BLOCK == 0;
    return bluedael_priv_settle(device, run(device, in, out, length));
}

bluedael_result bluedael_get_iv(bluedael_device *device, uint8_t *iv) {
    if (!GET(device->caps, CAPS, IV_OUT)) return BLUEDAEL_UNSUPPORTED;
    TRY(check_turn(device, device->in_message));
    if (!iv || device->mode == BLUEDAEL_ECB) return BLUEDAEL_INVALID;
    TRY(bluedael_priv_settle(device, get_bytes(device, AT(IV_OUT), 4, iv, BLOCK, 0)));
    return bluedael_priv_settle(device, wait_idle(device));
}

bluedael_result bluedael_enable_events(bluedael_device *device, uint32_t events) {
    if (!GET(device->caps, CAPS, IRQ)) return BLUEDAEL_UNSUPPORTED;
    return put(device, AT(IRQ_ENABLE), events);
}

bluedael_result bluedael_take_events(bluedael_device *device, uint32_t *events) {
    if (!GET(device->caps, CAPS, IRQ)) return BLUEDAEL_UNSUPPORTED;
    if (!events) return BLUEDAEL_INVALID;
    TRY(get(device, AT(IRQ_STATUS), events));
    return put(device, AT(IRQ_STATUS), *events);
}

bluedael_result bluedael_priv_open(bluedael_device *device, const bluedael_setup *setup,
                                   bluedael_direction direction, unsigned slot, uint32_t *locks) {
    const bluedael_scheme scheme = setup->scheme;
    const unsigned mode = (unsigned)BLUEDAEL_CTR + (unsigned)scheme;
    TRY(bluedael_priv_abandon(device));
    if (UNLIKELY(locks || !is_trusted(device, slot) ||
                 (scheme == BLUEDAEL_XTS && !is_trusted(device, slot ^ 1)))) {
        TRY(admit_all(device, slot, mode, direction, locks));
    }
    TRY(put(device, AT(CTRL),
            PUT(scheme, CTRL, SCHEME) | PUT(direction, CTRL, DECRYPT) | PUT(slot, CTRL, SLOT) |
                PUT(setup->tag_length, CTRL, TAG_BYTES) | MASK(CTRL, SWAP)));
    if (scheme == BLUEDAEL_CCM || scheme == BLUEDAEL_XTS) {
        TRY(put(device, AT(AAD_BYTES), (uint32_t)setup->data_length));
        TRY(put(device, AT(TEXT_BYTES), (uint32_t)setup->text_length));
    }
    TRY(put(device, AT(OUTCOME), UINT32_MAX));
    return check_ready(device, slot, mode, direction);
}

static bluedael_result check_key(const bluedael_device *device) {
    uint32_t status;
    TRY(get(device, AT(STATUS), &status));
    return GET(status, STATUS, KEY_VALID) ? BLUEDAEL_OK : BLUEDAEL_NO_KEY;
}

/* Reports any flag on a message's results. Once it has `ended`, it must also have passed. */
static bluedael_result check_outcome(const bluedael_device *device, int ended) {
    uint32_t outcome;
    TRY(get(device, AT(OUTCOME), &outcome));
    /* If the key is still there, no zeroize has cut into the output or cleared the flags. */
    TRY(check_key(device));
    if (outcome == MASK(OUTCOME, PASSED)) return BLUEDAEL_OK;
    if (GET(outcome, OUTCOME, EQUAL_KEYS)) return BLUEDAEL_EQUAL_KEYS;
    if (GET(outcome, OUTCOME, MALFORMED)) return BLUEDAEL_BAD_LENGTH;
    if (GET(outcome, OUTCOME, TAG_WRONG)) return BLUEDAEL_BAD_TAG;
    /* No flag is not enough: a read that is refused gives none either. */
    return ended ? BLUEDAEL_BUS_ERROR : BLUEDAEL_OK;
}

static bluedael_result send_unmapped(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                                     size_t length, int last) {
    if (!length) in = zeros;
    TRY(check_key(device));
    return GET(device->caps, CAPS, STREAM)
               ? device->transfer(device->bus->context, in, out, length, last)
               : run_polled(device, in, out, length, last, 1);
}

/* Sends part of a segment, and leaves the flags unread. */
HOT bluedael_result send_part(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                              size_t length, int last) {
    if (UNLIKELY(!device->mapped || GET(device->caps, CAPS, STREAM))) {
        return send_unmapped(device, in, out, length, last);
    }
    run_mapped(device, in, out, length, last, 1);
    return BLUEDAEL_OK;
}

bluedael_result bluedael_priv_send(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                                   size_t length, int last) {
    /* The key may have gone since the caller's last call. */
    if (device->mapped) TRY(check_key(device));
    TRY(send_part(device, in, out, length, last));
    return out ? check_outcome(device, 0) : BLUEDAEL_OK;
}

bluedael_result bluedael_priv_close(const bluedael_device *device, const uint8_t *received,
                                    uint8_t *made, size_t length) {
    uint32_t unused[BLOCK / 4];
    uint8_t *const out = made ? made : (uint8_t *)unused;
    if (length) TRY(send_part(device, received ? received : zeros, out, length, 1));
    return check_outcome(device, 1);
}

static bluedael_result run_segments(const bluedael_device *device, const bluedael_setup *setup,
                                    const uint8_t *data, const uint8_t *in, uint8_t *out) {
    const size_t length = setup->text_length;
    uint8_t unused;
    if (setup->iv_length) TRY(send_part(device, setup->iv, NULL, setup->iv_length, 1));
    if (has_data(setup->scheme)) TRY(send_part(device, data, NULL, setup->data_length, 1));
    return has_text(setup->scheme) ? send_part(device, in, length ? out : &unused, length, 1)
                                   : BLUEDAEL_OK;
}

bluedael_result bluedael_priv_run(bluedael_device *device, const bluedael_setup *setup,
                                  bluedael_direction direction, const uint8_t *data,
                                  const uint8_t *in, uint8_t *out, const uint8_t *received,
                                  uint8_t *made) {
    bluedael_result result = bluedael_priv_open(device, setup, direction, device->slot, NULL);
    if (UNLIKELY(result != BLUEDAEL_OK)) return bluedael_priv_settle(device, result);
    result = run_segments(device, setup, data, in, out);
    if (result == BLUEDAEL_OK) {
        result = bluedael_priv_close(device, received, made, setup->tag_length);
    }
    if (result == BLUEDAEL_OK) return result;
    bluedael_priv_wipe(out, setup->text_length);
    bluedael_priv_wipe(made, setup->tag_length);
    return bluedael_priv_settle(device, result);
}

/* The first two blocks of the examples in SP 800-38A, appendix F. */
#define BYTES(text) ((const uint8_t *)(text))
#define KEY_128 "\x2b\x7e\x15\x16\x28\xae\xd2\xa6\xab\xf7\x15\x88\x09\xcf\x4f\x3c"
#define KEY_256                                                          \
    "\x60\x3d\xeb\x10\x15\xca\x71\xbe\x2b\x73\xae\xf0\x85\x7d\x77\x81"   \
    "\x1f\x35\x2c\x07\x3b\x61\x08\xd7\x2d\x98\x10\xa3\x09\x14\xdf\xf4"
#define IV_COUNTING "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f"
#define PLAINTEXT                                                        \
    "\x6b\xc1\xbe\xe2\x2e\x40\x9f\x96\xe9\x3d\x7e\x11\x73\x93\x17\x2a"   \
    "\xae\x2d\x8a\x57\x1e\x03\xac\x9c\x9e\xb7\x6f\xac\x45\xaf\x8e\x51"

static const struct known_answer {
    bluedael_mode mode;
    size_t key_length;
    const char *key, *iv, *ciphertext;
} known_answers[] = {
    {BLUEDAEL_ECB, 16, KEY_128, NULL,
     "\x3a\xd7\x7b\xb4\x0d\x7a\x36\x60\xa8\x9e\xca\xf3\x24\x66\xef\x97"
     "\xf5\xd3\xd5\x85\x03\xb9\x69\x9d\xe7\x85\x89\x5a\x96\xfd\xba\xaf"},
    {BLUEDAEL_CBC, 16, KEY_128, IV_COUNTING,
     "\x76\x49\xab\xac\x81\x19\xb2\x46\xce\xe9\x8e\x9b\x12\xe9\x19\x7d"
     "\x50\x86\xcb\x9b\x50\x72\x19\xee\x95\xdb\x11\x3a\x91\x76\x78\xb2"},
    {BLUEDAEL_CFB, 16, KEY_128, IV_COUNTING,
     "\x3b\x3f\xd9\x2e\xb7\x2d\xad\x20\x33\x34\x49\xf8\xe8\x3c\xfb\x4a"
     "\xc8\xa6\x45\x37\xa0\xb3\xa9\x3f\xcd\xe3\xcd\xad\x9f\x1c\xe5\x8b"},
    {BLUEDAEL_OFB, 16, KEY_128, IV_COUNTING,
     "\x3b\x3f\xd9\x2e\xb7\x2d\xad\x20\x33\x34\x49\xf8\xe8\x3c\xfb\x4a"
     "\x77\x89\x50\x8d\x16\x91\x8f\x03\xf5\x3c\x52\xda\xc5\x4e\xd8\x25"},
    {BLUEDAEL_CTR, 16, KEY_128, "\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff",
     "\x87\x4d\x61\x91\xb6\x20\xe3\x26\x1b\xef\x68\x64\x99\x0d\xb6\xce"
     "\x98\x06\xf6\x6b\x79\x70\xfd\xff\x86\x17\x18\x7b\xb9\xff\xfd\xff"},
    {BLUEDAEL_ECB, 24,
     "\x8e\x73\xb0\xf7\xda\x0e\x64\x52\xc8\x10\xf3\x2b\x80\x90\x79\xe5"
     "\x62\xf8\xea\xd2\x52\x2c\x6b\x7b",
     NULL,
     "\xbd\x33\x4f\x1d\x6e\x45\xf2\x5f\xf7\x12\xa2\x14\x57\x1f\xa5\xcc"
     "\x97\x41\x04\x84\x6d\x0a\xd3\xad\x77\x34\xec\xb3\xec\xee\x4e\xef"},
    {BLUEDAEL_ECB, 32, KEY_256, NULL,
     "\xf3\xee\xd1\xbd\xb5\xd2\xa0\x3c\x06\x4b\x5a\x7e\x3d\xb1\x81\xf8"
     "\x59\x1c\xcb\x10\xd4\x10\xed\x26\xdc\x5b\xa7\x4a\x31\x36\x28\x70"},
};

/* The data and the text are the start of PLAINTEXT, and an answer is the ciphertext and then the
 * tag. CMAC's are examples of SP 800-38B; the others were computed with pyca/cryptography. */
static const struct scheme_answer {
    bluedael_setup setup;
    size_t key_length; /* in XTS, of each of the two */
    const char *key, *answer;
} scheme_answers[] = {
    {{BLUEDAEL_GCM, BYTES(IV_COUNTING), 12, 16, 20, 21}, 16, KEY_128,
     "\x30\x0e\x85\xb4\x96\x28\x11\xd4\x09\xe5\x6a\x97\xd1\x1a\xa3\xbd\xa5\x17\x8b\xa1\x53"
     "\xc6\x36\x6f\x38\xa3\x5b\x1a\x0f\xfa\x2c\xcb\x72\xd5\x0a\xe1\x2d"},
    {{BLUEDAEL_GMAC, BYTES(IV_COUNTING), 16, 12, 32, 0}, 32, KEY_256,
     "\x8a\x44\x04\xa5\x39\x28\x3c\xa9\x5c\x30\x2c\x13"},
    {{BLUEDAEL_CCM, BYTES(IV_COUNTING), 13, 8, 20, 21}, 16, KEY_128,
     "\x4e\xb6\x70\x73\xf4\x4d\x26\x88\x66\x42\x21\x8d\xbf\xa9\x2f\x22\x18\xb1\x22\x63\x7a"
     "\xd0\x27\x69\xb8\x02\x80\xe7\x7c"},
    {{BLUEDAEL_CMAC, NULL, 0, 16, 16, 0}, 16, KEY_128,
     "\x07\x0a\x16\xb4\x6b\x4d\x41\x44\xf7\x9b\xdd\x9d\xd0\x4a\x28\x7c"},
    {{BLUEDAEL_CMAC, NULL, 0, 16, 20, 0}, 32, KEY_256,
     "\x15\x67\x27\xdc\x08\x78\x94\x4a\x02\x3c\x1f\xe0\x3b\xad\x6d\x93"},
    {{BLUEDAEL_XTS, BYTES(IV_COUNTING), 16, 0, 0, 21}, 16, KEY_256,
     "\x3b\x95\x77\x6d\xcd\x1b\x0a\x03\xc8\x97\x01\x64\xf8\xaf\xf3\xd2\xb7\x53\xbd\x69\xbd"},
};

/* A stream function that stores nothing must not pass on what the stack held. */
static void spoil(uint8_t *out, const char *expected, size_t length) {
    for (size_t i = 0; i < length; i++) out[i] = (uint8_t)~BYTES(expected)[i];
}

static bluedael_result compare(const uint8_t *out, const char *expected, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (out[i] != BYTES(expected)[i]) return BLUEDAEL_SELF_TEST;
    }
    return BLUEDAEL_OK;
}

static bluedael_result check_mode(bluedael_device *device, const struct known_answer *known,
                                  bluedael_direction direction) {
    const char *const in = direction == BLUEDAEL_ENCRYPT ? PLAINTEXT : known->ciphertext;
    const char *const expected = direction == BLUEDAEL_ENCRYPT ? known->ciphertext : PLAINTEXT;
    uint8_t out[2 * BLOCK];
    TRY(bluedael_set_key(device, BYTES(known->key), known->key_length));
    TRY(bluedael_start(device, known->mode, direction, BYTES(known->iv)));
    spoil(out, expected, sizeof out);
    TRY(bluedael_update(device, BYTES(in), out, sizeof out));
    return compare(out, expected, sizeof out);
}

static bluedael_result check_scheme(bluedael_device *device, const struct scheme_answer *known,
                                    bluedael_direction direction) {
    const bluedael_setup *const setup = &known->setup;
    const size_t length = setup->text_length, whole = length + setup->tag_length;
    const uint8_t *const plain = BYTES(PLAINTEXT), *const answer = BYTES(known->answer);
    uint8_t out[3 * BLOCK], *const tag = out + length;
    TRY(bluedael_set_key(device, BYTES(known->key), known->key_length));
    if (setup->scheme == BLUEDAEL_XTS) {
        TRY(bluedael_priv_load(device, device->slot ^ 1u, BYTES(known->key) + known->key_length,
                               known->key_length));
    }
    if (direction == BLUEDAEL_ENCRYPT) {
        spoil(out, known->answer, whole);
        TRY(bluedael_priv_run(device, setup, direction, plain, plain, out, NULL, tag));
        return compare(out, known->answer, whole);
    }
    spoil(out, PLAINTEXT, length);
    TRY(bluedael_priv_run(device, setup, direction, plain, answer, out, answer + length, NULL));
    TRY(compare(out, PLAINTEXT, length));
    if (!setup->tag_length) return BLUEDAEL_OK;

    /* A tag whose last bit is wrong must fail. */
    for (size_t i = length; i < whole; i++) out[i] = (uint8_t)(answer[i] ^ (i + 1 == whole));
    const bluedael_result forged =
        bluedael_priv_run(device, setup, direction, plain, answer, out, tag, NULL);
    if (forged == BLUEDAEL_BAD_TAG) return BLUEDAEL_OK;
    return forged == BLUEDAEL_OK ? BLUEDAEL_SELF_TEST : forged;
}

/* Notes whether a check was run or locked out. Gives the result of one that failed. */
static bluedael_result note(bluedael_device *device, bluedael_result result, int *ran) {
    if (result == BLUEDAEL_LOCKED) {
        device->partly_tested = 1;
        return BLUEDAEL_OK;
    }
    *ran = 1;
    return result >= BLUEDAEL_BAD_TAG ? BLUEDAEL_SELF_TEST : result;
}

static bluedael_result check_slot(bluedael_device *device, int *ran) {
    const struct known_answer *const end = known_answers + sizeof known_answers / sizeof *end;
    const struct scheme_answer *const last = scheme_answers + sizeof scheme_answers / sizeof *last;
    device->partly_tested = 0;
    for (const struct known_answer *known = known_answers; known != end; known++) {
        /* Every peripheral has the first, so a CAPS that reads zero does not pass untested. */
        if (known != known_answers &&
            !(has_mode(device, known->mode) && has_key_length(device, known->key_length))) {
            continue;
        }
        TRY(note(device, check_mode(device, known, BLUEDAEL_ENCRYPT), ran));
        TRY(note(device, check_mode(device, known, BLUEDAEL_DECRYPT), ran));
    }
    if (!has_schemes(device)) return BLUEDAEL_OK;
    for (const struct scheme_answer *known = scheme_answers; known != last; known++) {
        TRY(note(device, check_scheme(device, known, BLUEDAEL_ENCRYPT), ran));
        TRY(note(device, check_scheme(device, known, BLUEDAEL_DECRYPT), ran));
    }
    return BLUEDAEL_OK;
}

/* Gives a bit for each slot that can be loaded, and whether any other holds a key. */
static bluedael_result survey(bluedael_device *device, unsigned *loadable, int *keeps_a_key) {
    *loadable = 0;
    TRY(bluedael_priv_abandon(device));
    for (unsigned slot = 0; slot < 2; slot++) {
        uint32_t lock;
        int keyed;
        TRY(bluedael_priv_inspect(device, slot, &lock, &keyed));
        if (!GET(lock, LOCK, KEY)) *loadable |= 1u << slot;
        *keeps_a_key |= GET(lock, LOCK, KEY) && keyed;
    }
    return BLUEDAEL_OK;
}

static bluedael_result check_all(bluedael_device *device, unsigned *loadable, int *ran) {
    int keeps_a_key = 0;
    if (is_suite(device)) TRY(survey(device, loadable, &keeps_a_key));
    device->slot = 0;
    TRY(check_slot(device, ran));
    if (device->partly_tested) {
        device->slot = 1;
        TRY(check_slot(device, ran));
    }
    if (!keeps_a_key) return bluedael_zeroize(device);
    /* The test's keys stay behind, and everyone knows them. */
    device->stale = (uint8_t)(device->stale | *loadable);
    return bluedael_priv_abandon(device);
}

static bluedael_result test(bluedael_device *device, unsigned *loadable) {
    const uint8_t slot = device->slot, was_tested = device->tested;
    int ran = 0;
    device->tested = 1;
    if (device->ledger) device->ledger->failed = 0;
    const bluedael_result result = check_all(device, loadable, &ran);
    if (device->ledger) device->ledger->failed = result == BLUEDAEL_SELF_TEST;
    device->slot = slot;
    device->tested = result == BLUEDAEL_OK && (ran || was_tested);
    if (result != BLUEDAEL_OK) (void)bluedael_zeroize(device);
    return result == BLUEDAEL_OK && !ran ? BLUEDAEL_LOCKED : result;
}

bluedael_result bluedael_self_test(bluedael_device *device) {
    unsigned loadable;
    return is_busy(device) ? BLUEDAEL_BUSY : test(device, &loadable);
}

bluedael_result bluedael_init(bluedael_device *device, const bluedael_bus *bus) {
    return bluedael_init_with_transfer(device, bus, NULL);
}

/* The peripheral's ledger, or null if all are taken. */
static bluedael_ledger *find_ledger(const bluedael_bus *bus) {
    for (bluedael_ledger *ledger = ledgers; ledger != ledgers + BLUEDAEL_PERIPHERALS; ledger++) {
        if (!ledger->read) {
            ledger->read = bus->read;
            ledger->context = bus->context;
        }
        if (ledger->read == bus->read && ledger->context == bus->context) return ledger;
    }
    return NULL;
}

bluedael_result bluedael_priv_identify(bluedael_device *device, const bluedael_bus *bus,
                                       bluedael_transfer transfer) {
    uint32_t id, caps;
    device->bus = bus;
    device->mapped = NULL;
    device->caps = 0;
    device->mode = BLUEDAEL_ECB;
    device->tested = device->in_message = device->partly_tested = device->slot = device->stale = 0;
    device->loads[0] = device->loads[1] = device->turn = 0;
    device->ledger = NULL;
    device->transfer = transfer;
    device->open = NULL;
    device->reserve = NULL;
    if (!bus || !bus->read || !bus->write || !bus->poll_limit) return BLUEDAEL_INVALID;
    if (bus->read == bluedael_mmio_read && bus->write == bluedael_mmio_write) {
        device->mapped = bus->context;
    }
    TRY(get(device, AT(ID), &id));
    if (GET(id, ID, MAGIC) != BLUEDAEL__ID__MAGIC_reset ||
        GET(id, ID, MAJOR) != BLUEDAEL__ID__MAJOR_reset) {
        return BLUEDAEL_NO_DEVICE;
    }
    TRY(get(device, AT(CAPS), &caps));
    if (GET(caps, CAPS, STREAM) && !bus->stream) return BLUEDAEL_INVALID;
    device->caps = caps;
    device->ledger = find_ledger(bus);
    for (unsigned slot = 0; device->ledger && slot < 2; slot++) {
        device->loads[slot] = device->ledger->keys[slot];
    }
    return BLUEDAEL_OK;
}

bluedael_result bluedael_init_with_transfer(bluedael_device *device, const bluedael_bus *bus,
                                            bluedael_transfer transfer) {
    unsigned loadable = 1;
    TRY(bluedael_priv_identify(device, bus, transfer));
    if (device->ledger) device->ledger->busy = 0;
    const bluedael_result result = test(device, &loadable);
    if (result != BLUEDAEL_OK && result != BLUEDAEL_LOCKED) return result;
    /* Locks last until reset, so whatever set them has had the peripheral since power-on. */
    device->tested = 1;
    device->slot = loadable == 2;
    return BLUEDAEL_OK;
}
