/* Calls that do not block, for interrupts and DMA. They are in bluedael_job.c.
 *
 * A job runs the next bytes of the message that the device has open. After bluedael_start, it takes
 * what bluedael_update would. After bluedael_begin, it takes whole blocks of text while none is
 * held back. In CCM leave the last block to bluedael_add_text, and in XTS the last 16 to 31 bytes.
 *
 * While a job runs, every call that would disturb it gives BLUEDAEL_BUSY, on any device. Only
 * bluedael_zeroize and bluedael_init go through, and they end it. The first gives up on a job.
 * A failure ends the message: discard the output, and wipe a bluedael_message with bluedael_abort.
 * The results are BLUEDAEL_UNSUPPORTED beyond the first BLUEDAEL_PERIPHERALS peripherals. */
#ifndef BLUEDAEL_JOB_H
#define BLUEDAEL_JOB_H

#include "bluedael.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The fields are the driver's own. The device and the buffers must outlast the job. */
typedef struct {
    bluedael_device *device; /* null once it has ended */
    const uint8_t *in;
    uint8_t *out;
    size_t length, sent, taken;
    uint32_t turn;
    uint8_t in_scheme;
} bluedael_job;

/* On APB: writes the first blocks, and returns. `length` is not zero, and `in` and `out` are the
 * same or do not overlap. If a handler polls the job, mask its interrupt during this call. */
bluedael_result bluedael_job_start(bluedael_job *job, bluedael_device *device, const uint8_t *in,
                                   uint8_t *out, size_t length);

/* Takes the results that are ready, and writes as many blocks: CAPS.DEPTH at most. It gives
 * BLUEDAEL_BUSY until the job has ended, then the job's result, and then BLUEDAEL_NO_MESSAGE.
 * Call it from a loop, or after bluedael_take_events in a handler for DONE and ZEROIZED. */
bluedael_result bluedael_job_poll(bluedael_job *job);

/* Hands the next `length` bytes, which are whole blocks, to a DMA controller that you then start.
 *
 * On aes_suite_apb it copies words as a little-endian processor loads them, four for each request:
 * to DATA_IN on dma_in_req, and from DATA_OUT on dma_out_req. On AXI it sends one packet and takes
 * the answer, with tlast after bluedael_start and without it after bluedael_begin. The other APB
 * peripherals have no request lines. The driver does not maintain caches. */
bluedael_result bluedael_dma_start(bluedael_job *job, bluedael_device *device, size_t length);

/* Ends such a job, once the controller has stored the last result. If the event ZEROIZED comes
 * first, stop the controller and call this. It gives BLUEDAEL_BUSY while a result is still owed. */
bluedael_result bluedael_dma_finish(bluedael_job *job);

#ifdef __cplusplus
}
#endif

#endif
