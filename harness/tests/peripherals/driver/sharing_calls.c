/* The part of driver_bench.c that attaches, and makes the calls of contexts, jobs and key wrap. */
#include "bluedael_context.h"
#include "bluedael_job.h"
#include "bluedael_wrap.h"

static bluedael_context contexts[3];
static uint8_t context_keys[3][32];
static bluedael_job job;
static uint8_t *job_bytes;
static size_t job_length;

/* The first `second` bytes go in, and the result starts at the second byte. By the length, the
 * input is a byte before it, in the same place, a byte after it, or apart. */
static bluedael_result transform_bytes(line *call) {
    const size_t length = call->second;
    uint8_t *const apart = malloc(length), *const out = call->bytes + 1;
    const size_t place = (length + length / 8) % 4;
    uint8_t *const in = place == 3 ? apart : call->bytes + place;
    size_t written = 99;
    memmove(in, call->bytes, length);
    const bluedael_result result =
        IS("context_update")
            ? bluedael_context_update(&contexts[call->first], in, length, out, &written)
            : (IS("wrap") ? bluedael_wrap : bluedael_unwrap)(device, call->first, in, length, out,
                                                             &written);
    call->second = (unsigned)written;
    free(apart);
    return result;
}

static bluedael_result run_sharing(line *call, bluedael_transfer transfer) {
    bluedael_context *const context = &contexts[call->first % 3];
    if (IS("attach")) {
        bus.poll_limit = 100;
        return bluedael_attach(device, &bus, transfer, call->first);
    }
    if (IS("init_elsewhere")) {
        /* To the driver, each new address of the same word is another peripheral. */
        static char names[BLUEDAEL_PERIPHERALS][5];
        bus.context = strcpy(names[call->first], "read");
        return bluedael_attach(device, &bus, transfer, 1);
    }
    if (IS("context_init")) {
        uint8_t *const key = context_keys[call->first];
        if (call->length) memcpy(key, call->bytes, call->length);
        return bluedael_context_init(context, device, call->length ? key : NULL, call->length);
    }
    if (IS("context_load")) return device = &context->device, bluedael_context_load(context);
    if (IS("context_start")) {
        return bluedael_context_start(context, call->second / 2, call->second % 2, call->bytes);
    }
    if (IS("context_finish")) return bluedael_context_finish(context);
    if (IS("context_update") || IS("wrap") || IS("unwrap")) return transform_bytes(call);
    if (IS("job_start")) {
        free(job_bytes);
        job_bytes = malloc(job_length = call->length);
        if (job_length) memcpy(job_bytes, call->bytes, job_length);
        return bluedael_job_start(&job, device, job_bytes, job_bytes, job_length);
    }
    if (IS("job_poll")) {
        const bluedael_result result = bluedael_job_poll(&job);
        if (call->length) memcpy(call->bytes, job_bytes, job_length);
        return result;
    }
    if (IS("dma_start")) return bluedael_dma_start(&job, device, call->first);
    if (IS("dma_finish")) return bluedael_dma_finish(&job);
    abort();
}
