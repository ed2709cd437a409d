/* Parts of a message that run while the processor does something else. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

#include "bluedael_job.h"

enum { POLLS_FOR_A_HASH = 16 };

/* Readies the device's message, and takes the peripheral's turn from the device for the job. */
static bluedael_result open_job(bluedael_job *job, bluedael_device *device, const uint8_t *in,
                                uint8_t *out, size_t length) {
    TRY(check_turn(device, device->in_message || device->open));
    if (!device->ledger) return BLUEDAEL_UNSUPPORTED;
    if (!length) return BLUEDAEL_INVALID;
    if (device->open) {
        TRY(device->reserve(device, length));
    } else if (length % BLOCK && device->mode <= BLUEDAEL_CBC) {
        return BLUEDAEL_INVALID;
    }
    /* Without a key, the first block would be refused. */
    TRY(bluedael_priv_settle(device, bluedael_priv_wait(device, MASK(STATUS, KEY_VALID), 1)));
    job->device = device;
    job->in = in;
    job->out = out;
    job->length = length;
    job->sent = job->taken = 0;
    job->in_scheme = device->open != NULL;
    job->turn = device->ledger->turn = new_ticket(device->ledger);
    device->ledger->busy = 1;
    return BLUEDAEL_OK;
}

/* Passes a result on. Unless it is BLUEDAEL_BUSY, the job ends and the device has its turn back. */
static bluedael_result end_job(bluedael_job *job, bluedael_result result) {
    bluedael_device *const device = job->device;
    if (result == BLUEDAEL_BUSY) return result;
    job->device = NULL;
    device->ledger->busy = 0;
    device->turn = job->turn;
    if (job->length % BLOCK) device->in_message = 0;
    return bluedael_priv_settle(device, result);
}

/* Whether the job is still in the hardware. Only a zeroize or a self-test can have displaced it. */
static bluedael_result check_job(bluedael_job *job) {
    if (!job->device) return BLUEDAEL_NO_MESSAGE;
    if (job->device->ledger->turn == job->turn) return BLUEDAEL_OK;
    job->device = NULL;
    return BLUEDAEL_NO_KEY;
}

static bluedael_result read_status(const bluedael_job *job, uint32_t *status) {
    TRY(get(job->device, AT(STATUS), status));
    return GET(*status, STATUS, KEY_VALID) ? BLUEDAEL_OK : BLUEDAEL_NO_KEY;
}

static bluedael_result fill(bluedael_job *job) {
    const size_t ahead = GET(job->device->caps, CAPS, DEPTH) * BLOCK;
    for (; job->sent < job->length && job->sent - job->taken < ahead; job->sent += BLOCK) {
        TRY(bluedael_priv_put_block(job->device, job->in + job->sent, job->length - job->sent,
                                    job->in_scheme));
    }
    return BLUEDAEL_BUSY;
}

static bluedael_result advance(bluedael_job *job) {
    for (;; job->taken += BLOCK) {
        uint32_t status;
        /* After the last result too: if the key is still there, no zeroize has cut into them. */
        TRY(read_status(job, &status));
        if (job->taken >= job->length) return BLUEDAEL_OK;
        if (job->taken == job->sent || !GET(status, STATUS, OUT_VALID)) return fill(job);
        TRY(bluedael_priv_get_block(job->device, job->out + job->taken, job->length - job->taken,
                                    job->in_scheme));
    }
}

bluedael_result bluedael_job_start(bluedael_job *job, bluedael_device *device, const uint8_t *in,
                                   uint8_t *out, size_t length) {
    if (is_busy(device)) return BLUEDAEL_BUSY;
    job->device = NULL;
    if (GET(device->caps, CAPS, STREAM)) return BLUEDAEL_UNSUPPORTED;
    if (!in || !out) return BLUEDAEL_INVALID;
    TRY(open_job(job, device, in, out, length));
    const bluedael_result result = end_job(job, fill(job));
    return result == BLUEDAEL_BUSY ? BLUEDAEL_OK : result;
}

bluedael_result bluedael_job_poll(bluedael_job *job) {
    TRY(check_job(job));
    return job->in ? end_job(job, advance(job)) : BLUEDAEL_INVALID;
}

/* Makes APB's words follow memory's order, or not. In a scheme they always do. */
static bluedael_result set_order(const bluedael_job *job, int swap) {
    if (job->in_scheme || GET(job->device->caps, CAPS, STREAM)) return BLUEDAEL_OK;
    return bluedael_priv_set_swap(job->device, swap);
}

bluedael_result bluedael_dma_start(bluedael_job *job, bluedael_device *device, size_t length) {
    if (is_busy(device)) return BLUEDAEL_BUSY;
    job->device = NULL;
    if (!is_suite(device) && !GET(device->caps, CAPS, STREAM)) return BLUEDAEL_UNSUPPORTED;
    if (length % BLOCK) return BLUEDAEL_INVALID;
    TRY(open_job(job, device, NULL, NULL, length));
    const bluedael_result result = set_order(job, 1);
    return result == BLUEDAEL_OK ? result : end_job(job, result);
}

static bluedael_result take_back(const bluedael_job *job) {
    const uint32_t owed = MASK(STATUS, BUSY) | MASK(STATUS, OUT_VALID);
    uint32_t status, polls = 0;
    /* GCM and CCM work on a block for a few cycles after its result has left. */
    do {
        TRY(read_status(job, &status));
    } while ((status & owed) == MASK(STATUS, BUSY) && ++polls < POLLS_FOR_A_HASH);
    /* A scheme is not IDLE until its tag, but it is READY once no block is half-written. */
    const uint32_t wanted = job->in_scheme ? MASK(STATUS, READY) : MASK(STATUS, IDLE);
    return (status & (wanted | owed)) == wanted ? set_order(job, 0) : BLUEDAEL_BUSY;
}

bluedael_result bluedael_dma_finish(bluedael_job *job) {
    TRY(check_job(job));
    return job->in ? BLUEDAEL_INVALID : end_job(job, take_back(job));
}
