#include "bluedael.h"

#include "bluedael_regs.h"

#define AT(name) ((uint32_t)offsetof(bluedael_t, name))
#define MASK(reg, field) ((uint32_t)BLUEDAEL__##reg##__##field##_bm)
#define GET(value, reg, field) (((value) & MASK(reg, field)) >> BLUEDAEL__##reg##__##field##_bp)
#define PUT(value, reg, field) ((uint32_t)(value) << BLUEDAEL__##reg##__##field##_bp)

#define TRY(call)                                   \
    do {                                            \
        const bluedael_result tried = (call);       \
        if (tried != BLUEDAEL_OK) return tried;     \
    } while (0)

/* Keeps a register access in order with the accesses to memory and to other devices around it. */
#if defined(BLUEDAEL_BARRIER)
#elif !defined(__GNUC__)
#define BLUEDAEL_BARRIER() ((void)0)
#elif defined(__riscv)
#define BLUEDAEL_BARRIER() __asm__ __volatile__("fence iorw, iorw" ::: "memory")
#elif defined(__ARM_ARCH) && (__ARM_ARCH >= 7 || defined(__ARM_ARCH_6M__))
#define BLUEDAEL_BARRIER() __asm__ __volatile__("dsb sy" ::: "memory")
#else
#define BLUEDAEL_BARRIER() __asm__ __volatile__("" ::: "memory")
#endif

enum { BLOCK = BLUEDAEL_BLOCK_BYTES };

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

static bluedael_result get(const bluedael_device *device, uint32_t offset, uint32_t *value) {
    return device->bus->read(device->bus->context, offset, value);
}

static bluedael_result put(const bluedael_device *device, uint32_t offset, uint32_t value) {
    return device->bus->write(device->bus->context, offset, value);
}

/* Writes `total` bytes to a port: the `length` given, and then zeros. */
static bluedael_result put_bytes(const bluedael_device *device, uint32_t port, const uint8_t *bytes,
                                 size_t length, size_t total) {
    uint32_t word = 0;
    for (size_t i = 0; i < total; i++) {
        word = word << 8 | (i < length ? bytes[i] : 0u);
        if (i % 4 == 3) TRY(put(device, port, word));
    }
    return BLUEDAEL_OK;
}

/* Reads four words, `stride` bytes apart, and keeps at most `length` bytes of them. */
static bluedael_result get_block(const bluedael_device *device, uint32_t offset, uint32_t stride,
                                 uint8_t *bytes, size_t length) {
    uint32_t word = 0;
    for (uint32_t i = 0; i < BLOCK; i++, word <<= 8) {
        if (i % 4 == 0) {
            TRY(get(device, offset, &word));
            offset += stride;
        }
        if (i < length) bytes[i] = (uint8_t)(word >> 24);
    }
    return BLUEDAEL_OK;
}

/* Waits for a bit of STATUS. A `keyed` wait ends with the key: zeroize drops what was awaited. */
static bluedael_result wait_for(const bluedael_device *device, uint32_t mask, int keyed) {
    for (uint32_t polls = 0; polls < device->bus->poll_limit; polls++) {
        uint32_t status;
        TRY(get(device, AT(STATUS), &status));
        if (keyed && !GET(status, STATUS, KEY_VALID)) return BLUEDAEL_NO_KEY;
        if (status & mask) return BLUEDAEL_OK;
    }
    return BLUEDAEL_TIMEOUT;
}

static bluedael_result wait_idle(const bluedael_device *device) {
    return wait_for(device, MASK(STATUS, IDLE), 1);
}

bluedael_result bluedael_zeroize(bluedael_device *device) {
    device->in_message = 0;
    return put(device, AT(COMMAND), MASK(COMMAND, ZEROIZE));
}

/* A sequence that failed may have left a value half-written, which only zeroize discards. */
static bluedael_result settle(bluedael_device *device, bluedael_result result) {
    if (result != BLUEDAEL_OK) (void)bluedael_zeroize(device);
    return result;
}

/* Zeroizes, and waits until a key can be loaded: a result that a stalled stream has not taken
 * outlasts zeroize. With the old key gone, a refusal that the bus hides still shows, as no key. */
static bluedael_result drop_key(bluedael_device *device) {
    TRY(bluedael_zeroize(device));
    return wait_for(device, MASK(STATUS, IDLE), 0);
}

static bluedael_result load_key(bluedael_device *device, const uint8_t *key, size_t length) {
    TRY(drop_key(device));
    TRY(put(device, AT(CTRL), PUT(length / 8 - 2, CTRL, KEY_LEN)));
    TRY(put_bytes(device, AT(KEY), key, length, length));
    return wait_idle(device);
}

static int has_key_length(const bluedael_device *device, size_t length) {
    return (length == 16 || length == 24 || length == 32) &&
           (GET(device->caps, CAPS, KEY_LENS) >> (length / 8 - 2) & 1);
}

static int has_mode(const bluedael_device *device, bluedael_mode mode) {
    return (unsigned)mode <= BLUEDAEL_CTR && (GET(device->caps, CAPS, MODES) >> mode & 1);
}

bluedael_result bluedael_set_key(bluedael_device *device, const uint8_t *key, size_t length) {
    if (!device->tested) return BLUEDAEL_SELF_TEST;
    if (!key) return BLUEDAEL_INVALID;
    if (!has_key_length(device, length)) return BLUEDAEL_UNSUPPORTED;
    return settle(device, load_key(device, key, length));
}

bluedael_result bluedael_sideload_key(bluedael_device *device) {
    if (!device->tested) return BLUEDAEL_SELF_TEST;
    if (!GET(device->caps, CAPS, SIDELOAD)) return BLUEDAEL_UNSUPPORTED;
    TRY(drop_key(device));
    TRY(put(device, AT(COMMAND), MASK(COMMAND, SIDELOAD)));
    return settle(device, wait_idle(device));
}

static bluedael_result configure(const bluedael_device *device, bluedael_mode mode,
                                 bluedael_direction direction, const uint8_t *iv) {
    TRY(wait_idle(device));
    /* Each update is a packet of its own on a stream, so the chain must outlast tlast. */
    TRY(put(device, AT(CTRL),
            PUT(mode, CTRL, MODE) | PUT(direction, CTRL, DECRYPT) | MASK(CTRL, CHAIN)));
    return mode == BLUEDAEL_ECB ? BLUEDAEL_OK : put_bytes(device, AT(IV), iv, BLOCK, BLOCK);
}

bluedael_result bluedael_start(bluedael_device *device, bluedael_mode mode,
                               bluedael_direction direction, const uint8_t *iv) {
    device->in_message = 0;
    if (!device->tested) return BLUEDAEL_SELF_TEST;
    if (!has_mode(device, mode)) return BLUEDAEL_UNSUPPORTED;
    if ((unsigned)direction > BLUEDAEL_DECRYPT || (mode != BLUEDAEL_ECB && !iv)) {
        return BLUEDAEL_INVALID;
    }
    TRY(settle(device, configure(device, mode, direction, iv)));
    device->mode = mode;
    device->in_message = 1;
    return BLUEDAEL_OK;
}

/* Keeps as many blocks written ahead as the peripheral takes. */
static bluedael_result run_ports(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                                 size_t length) {
    const size_t ahead = GET(device->caps, CAPS, DEPTH) * BLOCK;
    size_t sent = 0;
    for (size_t taken = 0; taken < length; taken += BLOCK) {
        for (; sent < length && sent - taken < ahead; sent += BLOCK) {
            TRY(put_bytes(device, AT(DATA_IN), in + sent, length - sent, BLOCK));
        }
        TRY(wait_for(device, MASK(STATUS, OUT_VALID), 1));
        TRY(get_block(device, AT(DATA_OUT), 0, out + taken, length - taken));
    }
    return BLUEDAEL_OK;
}

static bluedael_result run(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                           size_t length) {
    TRY(wait_idle(device));
    TRY(GET(device->caps, CAPS, STREAM) ? device->bus->stream(device->bus->context, in, out, length)
                                        : run_ports(device, in, out, length));
    /* If the key is still there, no zeroize has cut into the output. */
    return wait_idle(device);
}

bluedael_result bluedael_update(bluedael_device *device, const uint8_t *in, uint8_t *out,
                                size_t length) {
    if (!device->in_message) return BLUEDAEL_NO_MESSAGE;
    if (length == 0) return BLUEDAEL_OK;
    if (!in || !out || (length % BLOCK && device->mode <= BLUEDAEL_CBC)) return BLUEDAEL_INVALID;
    device->in_message = length % BLOCK == 0;
    return settle(device, run(device, in, out, length));
}

bluedael_result bluedael_get_iv(bluedael_device *device, uint8_t *iv) {
    if (!GET(device->caps, CAPS, IV_OUT)) return BLUEDAEL_UNSUPPORTED;
    if (!device->in_message) return BLUEDAEL_NO_MESSAGE;
    if (!iv || device->mode == BLUEDAEL_ECB) return BLUEDAEL_INVALID;
    TRY(settle(device, get_block(device, AT(IV_OUT), 4, iv, BLOCK)));
    return settle(device, wait_idle(device));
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

/* The first two blocks of the examples in SP 800-38A, appendix F. */
#define BYTES(text) ((const uint8_t *)(text))
#define KEY_128 "\x2b\x7e\x15\x16\x28\xae\xd2\xa6\xab\xf7\x15\x88\x09\xcf\x4f\x3c"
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
    {BLUEDAEL_ECB, 32,
     "\x60\x3d\xeb\x10\x15\xca\x71\xbe\x2b\x73\xae\xf0\x85\x7d\x77\x81"
     "\x1f\x35\x2c\x07\x3b\x61\x08\xd7\x2d\x98\x10\xa3\x09\x14\xdf\xf4",
     NULL,
     "\xf3\xee\xd1\xbd\xb5\xd2\xa0\x3c\x06\x4b\x5a\x7e\x3d\xb1\x81\xf8"
     "\x59\x1c\xcb\x10\xd4\x10\xed\x26\xdc\x5b\xa7\x4a\x31\x36\x28\x70"},
};

static bluedael_result check(bluedael_device *device, const struct known_answer *known,
                             bluedael_direction direction, const char *in, const char *expected) {
    uint8_t out[2 * BLOCK];
    TRY(bluedael_start(device, known->mode, direction, BYTES(known->iv)));
    /* A stream function that stores nothing must not pass on what the stack held. */
    for (size_t i = 0; i < sizeof out; i++) out[i] = (uint8_t)~BYTES(expected)[i];
    TRY(bluedael_update(device, BYTES(in), out, sizeof out));
    for (size_t i = 0; i < sizeof out; i++) {
        if (out[i] != BYTES(expected)[i]) return BLUEDAEL_SELF_TEST;
    }
    return BLUEDAEL_OK;
}

static bluedael_result check_all(bluedael_device *device) {
    const struct known_answer *const end = known_answers + sizeof known_answers / sizeof *end;
    for (const struct known_answer *known = known_answers; known != end; known++) {
        /* Every peripheral has the first, so a CAPS that reads zero does not pass untested. */
        if (known != known_answers &&
            !(has_mode(device, known->mode) && has_key_length(device, known->key_length))) {
            continue;
        }
        TRY(bluedael_set_key(device, BYTES(known->key), known->key_length));
        TRY(check(device, known, BLUEDAEL_ENCRYPT, PLAINTEXT, known->ciphertext));
        TRY(check(device, known, BLUEDAEL_DECRYPT, known->ciphertext, PLAINTEXT));
    }
    return bluedael_zeroize(device);
}

bluedael_result bluedael_self_test(bluedael_device *device) {
    device->tested = 1;
    const bluedael_result result = settle(device, check_all(device));
    device->tested = result == BLUEDAEL_OK;
    return result;
}

bluedael_result bluedael_init(bluedael_device *device, const bluedael_bus *bus) {
    uint32_t id, caps;
    device->bus = bus;
    device->caps = 0;
    device->mode = BLUEDAEL_ECB;
    device->tested = 0;
    device->in_message = 0;
    if (!bus || !bus->read || !bus->write || !bus->poll_limit) return BLUEDAEL_INVALID;
    TRY(get(device, AT(ID), &id));
    if (GET(id, ID, MAGIC) != BLUEDAEL__ID__MAGIC_reset ||
        GET(id, ID, MAJOR) != BLUEDAEL__ID__MAJOR_reset) {
        return BLUEDAEL_NO_DEVICE;
    }
    TRY(get(device, AT(CAPS), &caps));
    if (GET(caps, CAPS, STREAM) && !bus->stream) return BLUEDAEL_INVALID;
    device->caps = caps;
    return bluedael_self_test(device);
}
