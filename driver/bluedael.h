/* A driver for every Bluedael APB and AXI peripheral. It is freestanding C99: it allocates nothing,
 * calls no library and keeps no copy of a key. Calls on one device must not overlap.
 *
 * The driver makes only accesses that the hardware allows, so it also works on a bus that hides
 * errors or traps on them. After BLUEDAEL_TIMEOUT or BLUEDAEL_BUS_ERROR it zeroizes the peripheral:
 * discard that call's output and load the key again. On AXI, first take and discard any beat that
 * the output stream still offers: until then, loading a key gives BLUEDAEL_TIMEOUT. */
#ifndef BLUEDAEL_H
#define BLUEDAEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BLUEDAEL_BLOCK_BYTES 16

typedef enum {
    BLUEDAEL_OK = 0,
    BLUEDAEL_NO_DEVICE = 1,   /* ID is not that of a peripheral that this driver knows */
    BLUEDAEL_SELF_TEST = 2,   /* the self-test gave a wrong answer, or has not passed */
    BLUEDAEL_UNSUPPORTED = 3, /* the peripheral lacks the mode, the key length or the feature */
    BLUEDAEL_INVALID = 4,     /* a missing argument, or part of a block in ECB or CBC */
    BLUEDAEL_NO_KEY = 5,      /* no key was loaded, or it has been zeroized */
    BLUEDAEL_NO_MESSAGE = 6,  /* no message was started, or a short block has ended it */
    BLUEDAEL_TIMEOUT = 7,
    BLUEDAEL_BUS_ERROR = 8
} bluedael_result;

/* The values of CTRL.MODE. */
typedef enum {
    BLUEDAEL_ECB = 0,
    BLUEDAEL_CBC = 1,
    BLUEDAEL_CFB = 2,
    BLUEDAEL_OFB = 3,
    BLUEDAEL_CTR = 4
} bluedael_mode;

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

/* `read` and `write` for memory-mapped registers; the context is their base address. Each has a
 * barrier on either side of its access. With GCC or Clang that is `fence` on RISC-V, `dsb` on Arm
 * (v6-M, and v7 on), and elsewhere a barrier for the compiler alone. Other compilers get none.
 * To use your platform's own, compile bluedael.c with BLUEDAEL_BARRIER() defined. */
bluedael_result bluedael_mmio_read(void *base, uint32_t offset, uint32_t *value);
bluedael_result bluedael_mmio_write(void *base, uint32_t offset, uint32_t value);

/* One peripheral. `caps` holds its CAPS register; the other fields are the driver's own. */
typedef struct {
    const bluedael_bus *bus;
    uint32_t caps;
    bluedael_mode mode;
    uint8_t tested;
    uint8_t in_message;
} bluedael_device;

/* Identifies the peripheral and runs the self-test. `bus` must outlive `device`. */
bluedael_result bluedael_init(bluedael_device *device, const bluedael_bus *bus);

/* Checks known answers in both directions, for every mode and key length that the peripheral has,
 * and leaves it zeroized. After a failure no key can be loaded until the test has passed. */
bluedael_result bluedael_self_test(bluedael_device *device);

/* Loads a key of 16, 24 or 32 bytes, for both directions. It ends any message. */
bluedael_result bluedael_set_key(bluedael_device *device, const uint8_t *key, size_t length);

/* Loads the key on the sideload port. The port must be offering one, or the write is refused. */
bluedael_result bluedael_sideload_key(bluedael_device *device);

/* Starts a message. `iv` is 16 bytes; ECB ignores it. */
bluedael_result bluedael_start(bluedael_device *device, bluedael_mode mode,
                               bluedael_direction direction, const uint8_t *iv);

/* Runs the next `length` bytes of the message. `in` and `out` are the same or do not overlap.
 * `length` is a multiple of 16, except that CFB, OFB and CTR may end on a short block. */
bluedael_result bluedael_update(bluedael_device *device, const uint8_t *in, uint8_t *out,
                                size_t length);

/* Reads the 16 bytes with which bluedael_start resumes the message from here. */
bluedael_result bluedael_get_iv(bluedael_device *device, uint8_t *iv);

/* Wipes the key, the IV and all data. */
bluedael_result bluedael_zeroize(bluedael_device *device);

/* `events` are masks of IRQ_STATUS, from bluedael_regs.h. Taking them also clears them. */
bluedael_result bluedael_enable_events(bluedael_device *device, uint32_t events);
bluedael_result bluedael_take_events(bluedael_device *device, uint32_t *events);

#ifdef __cplusplus
}
#endif

#endif
