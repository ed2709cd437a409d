/* A driver for every Bluedael APB and AXI peripheral. It is freestanding C99: it allocates nothing,
 * calls no library and keeps no copy of a key. Calls on one peripheral must not overlap.
 *
 * Several devices may name one peripheral. If one loads a key or starts a message over another's,
 * the other gets BLUEDAEL_KEY_CHANGED or BLUEDAEL_NO_MESSAGE. The driver knows a peripheral by its
 * bus's `read` and `context`, and remembers the first BLUEDAEL_PERIPHERALS that it meets. That
 * table is its only static data, so calls that make a device must not overlap even across them.
 *
 * The driver makes only accesses that the hardware allows, so it also works on a bus that hides
 * errors or traps on them. After BLUEDAEL_TIMEOUT or BLUEDAEL_BUS_ERROR it zeroizes the peripheral:
 * discard that call's output and load the key again. On AXI, first take and discard any beat that
 * the output stream still offers: until then, loading a key gives BLUEDAEL_TIMEOUT.
 *
 * bluedael_suite.h has the calls for GCM, GMAC, CCM, CMAC, XTS, key slots and locks. Sharing is in
 * bluedael_context.h, interrupts and DMA in bluedael_job.h, and key wrap in bluedael_wrap.h. */
#ifndef BLUEDAEL_H
#define BLUEDAEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BLUEDAEL_BLOCK_BYTES 16

#ifndef BLUEDAEL_PERIPHERALS
#define BLUEDAEL_PERIPHERALS 8
#endif

typedef enum {
    BLUEDAEL_OK = 0,
    BLUEDAEL_NO_DEVICE = 1,   /* ID is not that of a peripheral that this driver knows */
    BLUEDAEL_SELF_TEST = 2,   /* the self-test gave a wrong answer, or has not passed */
    BLUEDAEL_UNSUPPORTED = 3, /* the peripheral lacks the mode, the key length or the feature */
    BLUEDAEL_INVALID = 4,     /* a missing argument, or part of a block in ECB or CBC */
    BLUEDAEL_NO_KEY = 5,      /* no key was loaded, or it has been zeroized */
    BLUEDAEL_NO_MESSAGE = 6,  /* no message was started, or a short block has ended it */
    BLUEDAEL_TIMEOUT = 7,
    BLUEDAEL_BUS_ERROR = 8,
    BLUEDAEL_LOCKED = 9,      /* a lock forbids it */
    BLUEDAEL_BAD_TAG = 10,    /* the message is not authentic */
    BLUEDAEL_BAD_LENGTH = 11, /* a length that the mode forbids, or that is not as declared */
    BLUEDAEL_EQUAL_KEYS = 12, /* XTS's two keys are the same */
    /* Another device has replaced the key, or a suspended message's slot has been loaded again. */
    BLUEDAEL_KEY_CHANGED = 13,
    BLUEDAEL_BUSY = 14 /* the peripheral is still at work; nothing is lost, so try again */
} bluedael_result;

/* The values of CTRL.MODE. */
typedef enum {
    BLUEDAEL_ECB = 0,
    BLUEDAEL_CBC = 1,
    BLUEDAEL_CFB = 2,
    BLUEDAEL_OFB = 3,
    BLUEDAEL_CTR = 4
} bluedael_mode;

/* The values of CTRL.SCHEME. */
typedef enum {
    BLUEDAEL_GCM = 1,
    BLUEDAEL_GMAC = 2,
    BLUEDAEL_CCM = 3,
    BLUEDAEL_CMAC = 4,
    BLUEDAEL_XTS = 5
} bluedael_scheme;

typedef enum { BLUEDAEL_ENCRYPT = 0, BLUEDAEL_DECRYPT = 1 } bluedael_direction;

/* How the driver reaches the hardware. Each function returns BLUEDAEL_OK, BLUEDAEL_BUS_ERROR or
 * BLUEDAEL_TIMEOUT. */
typedef struct {
    bluedael_result (*read)(void *context, uint32_t offset, uint32_t *value);
    bluedael_result (*write)(void *context, uint32_t offset, uint32_t value);
    /* AXI only, usually a DMA engine: sends `in` as one packet and receives the packet that
     * comes back, of the same length. `length` is never zero, and `in` may equal `out`. If it
     * gives up, it must stop its sender before it returns. */
    bluedael_result (*stream)(void *context, const uint8_t *in, uint8_t *out, size_t length);
    void *context;
    /* How many reads of STATUS a wait may take. A read takes two clock cycles or more, and the
     * longest wait is under 200 cycles. */
    uint32_t poll_limit;
} bluedael_bus;

/* What the schemes need on AXI, since `stream` cannot send a packet that has no answer. It sends
 * `length` bytes, with tlast on the final beat only if `last` is set. Without `last` they are whole
 * beats; with it there may be none, which is one empty beat.
 *
 * If `out` is null, nothing comes back. Otherwise one beat comes back for each that was sent, and
 * the bytes that their tkeep marks go to `out`: `length` at most. `in` may equal `out`. It returns
 * once the peripheral has taken every beat. If it gives up, it must stop both directions first. */
typedef bluedael_result (*bluedael_transfer)(void *context, const uint8_t *in, uint8_t *out,
                                             size_t length, int last);

/* `read` and `write` for memory-mapped registers; the context is their base address. Each has a
 * barrier on either side of its access. With GCC or Clang that is `fence` on RISC-V, `dsb` on Arm
 * (v6-M, and v7 on), and elsewhere a barrier for the compiler alone. Other compilers get none.
 * To use your platform's own, compile the driver with BLUEDAEL_BARRIER() defined.
 *
 * A bus with both is the fast one: the driver then moves whole blocks itself, with barriers between
 * them, and lets a read of DATA_OUT wait on the bus. Buffers aligned to 4 bytes are fastest. */
bluedael_result bluedael_mmio_read(void *base, uint32_t offset, uint32_t *value);
bluedael_result bluedael_mmio_write(void *base, uint32_t offset, uint32_t value);

/* One peripheral. `caps` holds its CAPS register, and `partly_tested` is set if locks kept the last
 * self-test from some mode. The other fields are the driver's own. */
typedef struct bluedael_device {
    const bluedael_bus *bus;
    volatile uint32_t *mapped; /* the registers, on the fast bus */
    uint32_t caps;
    bluedael_mode mode;
    uint8_t tested;
    uint8_t in_message;
    uint8_t partly_tested;
    uint8_t slot;
    uint8_t stale;     /* a bit for each slot whose key is no key of the caller's */
    uint32_t loads[2]; /* the ticket of the key that it has in each slot */
    uint32_t turn;     /* the ticket of its message */
    struct bluedael_ledger *ledger;
    bluedael_transfer transfer;
    void *open; /* the bluedael_message that is in the hardware */
    bluedael_result (*reserve)(struct bluedael_device *, size_t); /* readies that for a job */
} bluedael_device;

/* Identifies the peripheral and runs the self-test, as far as locks allow. `bus` must outlive
 * `device`. On a suite peripheral it selects the first slot that can be loaded. */
bluedael_result bluedael_init(bluedael_device *device, const bluedael_bus *bus);

/* The same, for a program that uses the schemes on AXI. APB needs no `transfer`. */
bluedael_result bluedael_init_with_transfer(bluedael_device *device, const bluedael_bus *bus,
                                            bluedael_transfer transfer);

/* In place of bluedael_init, takes over a peripheral that earlier software has tested. It runs no
 * self-test, drops any message, and never wipes a key. It is in bluedael_attach.c.
 *
 * `keys` names the slots whose keys you trust, and the first is selected; a peripheral without
 * slots has only slot 0. Any other counts as empty, since it may hold the self-test's public key.
 * The result is BLUEDAEL_BUSY if a job is running, or if something was left half-written. */
#define BLUEDAEL_KEY_IN_SLOT(slot) (1u << (slot))
bluedael_result bluedael_attach(bluedael_device *device, const bluedael_bus *bus,
                                bluedael_transfer transfer, unsigned keys);

/* Checks known answers in both directions, for every mode and key length that the device can run,
 * and leaves it zeroized. After a failure no key can be loaded until the test has passed.
 *
 * A locked key is kept, and what locks forbid is left out. If that is everything, the result is
 * BLUEDAEL_LOCKED and the device stays as usable as it was. */
bluedael_result bluedael_self_test(bluedael_device *device);

/* Loads a key of 16, 24 or 32 bytes, for both directions. It ends any message. On a suite
 * peripheral it fills the selected slot, and the other keeps its key. */
bluedael_result bluedael_set_key(bluedael_device *device, const uint8_t *key, size_t length);

/* Loads the key on the sideload port. The port must be offering one, or the write is refused. */
bluedael_result bluedael_sideload_key(bluedael_device *device);

/* Starts a message. `iv` is 16 bytes; ECB ignores it. */
bluedael_result bluedael_start(bluedael_device *device, bluedael_mode mode,
                               bluedael_direction direction, const uint8_t *iv);

/* Runs the next `length` bytes of the message. `in` and `out` are the same or do not overlap.
 * `length` is a multiple of 16, except that CFB, OFB and CTR may end on a short block.
 * bluedael_context_update takes parts of any length. */
bluedael_result bluedael_update(bluedael_device *device, const uint8_t *in, uint8_t *out,
                                size_t length);

/* Reads the 16 bytes with which bluedael_start resumes the message from here. */
bluedael_result bluedael_get_iv(bluedael_device *device, uint8_t *iv);

/* Wipes the IV, all data and every key, locked or not, whichever device loaded it. */
bluedael_result bluedael_zeroize(bluedael_device *device);

/* `events` are masks of IRQ_STATUS, from bluedael_regs.h. Taking them also clears them. */
bluedael_result bluedael_enable_events(bluedael_device *device, uint32_t events);
bluedael_result bluedael_take_events(bluedael_device *device, uint32_t *events);

/* What is known of a message in one of the schemes before it begins. */
typedef struct {
    bluedael_scheme scheme;
    const uint8_t *iv; /* the IV, the nonce or the tweak; CMAC has none */
    size_t iv_length;
    size_t tag_length;  /* XTS has no tag */
    size_t data_length; /* only CCM must declare it */
    size_t text_length; /* only CCM and XTS must declare it */
} bluedael_setup;

#ifdef __cplusplus
}
#endif

#endif

/* What the driver's own files share, which may change. It is here, and in no header of its own, so
 * that bluedael.c builds with two headers. */
#if defined(BLUEDAEL_INTERNAL) && !defined(BLUEDAEL_INTERNAL_H)
#define BLUEDAEL_INTERNAL_H

#include "bluedael_regs.h"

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

#define AT(name) ((uint32_t)offsetof(bluedael_t, name))
#define MASK(reg, field) ((uint32_t)BLUEDAEL__##reg##__##field##_bm)
#define GET(value, reg, field) \
    (((value) & (uint32_t)BLUEDAEL__##reg##__##field##_bm) >> BLUEDAEL__##reg##__##field##_bp)
#define PUT(value, reg, field) ((uint32_t)(value) << BLUEDAEL__##reg##__##field##_bp)

#ifdef __OPTIMIZE_SIZE__
#define FOR_SIZE 1
#else
#define FOR_SIZE 0
#endif

/* Keeps rare cases out of the way of the instruction cache. */
#ifdef __GNUC__
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define UNLIKELY(condition) (condition)
#endif

#define TRY(call)                                         \
    do {                                                  \
        const bluedael_result tried = (call);             \
        if (UNLIKELY(tried != BLUEDAEL_OK)) return tried; \
    } while (0)

enum { BLOCK = BLUEDAEL_BLOCK_BYTES };

/* What the devices of one peripheral share. Each key and each message gets a new ticket, which is
 * never zero, and a device's own are in the hardware while the ledger has their tickets. */
typedef struct bluedael_ledger {
    bluedael_result (*read)(void *, uint32_t, uint32_t *);
    void *context;
    uint32_t issued, keys[2], turn;
    uint8_t busy;   /* with a job */
    uint8_t failed; /* its last self-test */
} bluedael_ledger;

static inline uint32_t new_ticket(bluedael_ledger *ledger) { return (ledger->issued += 2) | 1; }

/* Ends the message of every device, this one included. */
static inline void take_turn(bluedael_device *device) {
    device->in_message = 0;
    device->open = NULL;
    if (device->ledger) device->turn = device->ledger->turn = new_ticket(device->ledger);
}

static inline int has_turn(const bluedael_device *device) {
    return !device->ledger || device->ledger->turn == device->turn;
}

static inline int is_busy(const bluedael_device *device) {
    return device->ledger && device->ledger->busy;
}

static inline int has_foreign_key(const bluedael_device *device, unsigned slot) {
    const uint32_t key = device->ledger ? device->ledger->keys[slot] : 0;
    return key && key != device->loads[slot];
}

/* Whether a call may load a key or start a message. */
static inline bluedael_result check_usable(const bluedael_device *device) {
    if (!device->tested || (device->ledger && device->ledger->failed)) return BLUEDAEL_SELF_TEST;
    return is_busy(device) ? BLUEDAEL_BUSY : BLUEDAEL_OK;
}

/* Whether a call may carry on with a message, which the device has `begun` or not. */
static inline bluedael_result check_turn(const bluedael_device *device, int begun) {
    if (is_busy(device)) return BLUEDAEL_BUSY;
    if (!begun) return BLUEDAEL_NO_MESSAGE;
    if (has_turn(device)) return BLUEDAEL_OK;
    return has_foreign_key(device, device->slot) ? BLUEDAEL_KEY_CHANGED : BLUEDAEL_NO_MESSAGE;
}

/* The two may overlap. The volatile keeps a compiler from calling memmove in its place. */
static inline void move(volatile uint8_t *to, const uint8_t *from, size_t length) {
    if ((uintptr_t)to < (uintptr_t)from) {
        for (size_t i = 0; i < length; i++) to[i] = from[i];
    } else {
        while (length--) to[length] = from[length];
    }
}

static inline int overlap_in_part(const uint8_t *one, const uint8_t *other, size_t length) {
    const uintptr_t gap = (uintptr_t)one - (uintptr_t)other;
    return gap && (gap < length || 0 - gap < length);
}

static inline bluedael_result get(const bluedael_device *device, uint32_t offset,
                                  uint32_t *value) {
    if (FOR_SIZE || UNLIKELY(!device->mapped)) {
        return device->bus->read(device->bus->context, offset, value);
    }
    BLUEDAEL_BARRIER();
    const uint32_t found = device->mapped[offset / 4];
    BLUEDAEL_BARRIER();
    *value = found;
    return BLUEDAEL_OK;
}

static inline bluedael_result put(const bluedael_device *device, uint32_t offset, uint32_t value) {
    if (FOR_SIZE || UNLIKELY(!device->mapped)) {
        return device->bus->write(device->bus->context, offset, value);
    }
    BLUEDAEL_BARRIER();
    device->mapped[offset / 4] = value;
    BLUEDAEL_BARRIER();
    return BLUEDAEL_OK;
}

static inline int is_suite(const bluedael_device *device) {
    return GET(device->caps, CAPS, SUITE) != 0;
}

static inline int has_schemes(const bluedael_device *device) {
    return is_suite(device) && (device->transfer || !GET(device->caps, CAPS, STREAM));
}

static inline int has_data(bluedael_scheme scheme) { return scheme != BLUEDAEL_XTS; }

static inline int has_text(bluedael_scheme scheme) {
    return scheme != BLUEDAEL_GMAC && scheme != BLUEDAEL_CMAC;
}

/* Fills in a device from ID and CAPS, and writes to no register. */
bluedael_result bluedael_priv_identify(bluedael_device *device, const bluedael_bus *bus,
                                       bluedael_transfer transfer);
/* Write one block and read one, of which `length` bytes count. `swap` says if CTRL.SWAP is set. */
bluedael_result bluedael_priv_put_block(const bluedael_device *device, const uint8_t *in,
                                        size_t length, int swap);
bluedael_result bluedael_priv_get_block(const bluedael_device *device, uint8_t *out, size_t length,
                                        int swap);
/* Sets or clears CTRL.SWAP of an idle suite peripheral. A scheme always runs with it set. */
bluedael_result bluedael_priv_set_swap(const bluedael_device *device, int swap);
/* Waits for a bit of STATUS. A `keyed` wait ends with the key: zeroize drops what was awaited. */
bluedael_result bluedael_priv_wait(const bluedael_device *device, uint32_t mask, int keyed);
/* Passes a result on. If it is a failure, the peripheral is first made fit for the next call. */
bluedael_result bluedael_priv_settle(bluedael_device *device, bluedael_result result);
/* Drops any message on a suite peripheral, and leaves it idle. */
bluedael_result bluedael_priv_abandon(bluedael_device *device);
/* Makes CTRL name a slot of an idle peripheral. Gives its LOCK, and whether it has a key to use. */
bluedael_result bluedael_priv_inspect(const bluedael_device *device, unsigned slot, uint32_t *lock,
                                      int *keyed);
/* Loads a slot. With no `key`, that is from the sideload port. */
bluedael_result bluedael_priv_load(bluedael_device *device, unsigned slot, const uint8_t *key,
                                   size_t length);
/* Readies the peripheral for a message in a scheme. Gives its slots' locks, if `locks` is set. */
bluedael_result bluedael_priv_open(bluedael_device *device, const bluedael_setup *setup,
                                   bluedael_direction direction, unsigned slot, uint32_t *locks);
/* Sends part of a segment, as bluedael_transfer does, and reports any flag on its results. */
bluedael_result bluedael_priv_send(const bluedael_device *device, const uint8_t *in, uint8_t *out,
                                   size_t length, int last);
/* Ends a message by checking the tag `received`, or else by making one. XTS has a `length` of 0. */
bluedael_result bluedael_priv_close(const bluedael_device *device, const uint8_t *received,
                                    uint8_t *made, size_t length);
/* Runs a whole message whose setup is sound. After a failure, what it wrote is zero. */
bluedael_result bluedael_priv_run(bluedael_device *device, const bluedael_setup *setup,
                                  bluedael_direction direction, const uint8_t *data,
                                  const uint8_t *in, uint8_t *out, const uint8_t *received,
                                  uint8_t *made);
void bluedael_priv_wipe(void *bytes, size_t length);

#endif
