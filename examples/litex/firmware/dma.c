/* An example: GCM and CBC on the suite peripheral, with a DMA controller moving the text. */
#include "bluedael_job.h"
#include "bluedael_regs.h"
#include "bluedael_suite.h"
#include "cases.h"

static volatile int has_finished;

static void on_interrupt(void) {
    CSR(DMA_EV_PENDING) = 1;
    has_finished = 1;
}

/* Runs the next bytes of the open message, and returns how often the processor was free to loop.
 * A product would also wait for the event ZEROIZED, after which the requests stop. */
static uint32_t transfer(bluedael_device *aes, const uint32_t *in, uint32_t *out, size_t length) {
    bluedael_job job;
    uint32_t spare = 0;
    MUST(bluedael_dma_start(&job, aes, length));
    has_finished = 0;
    CSR(DMA_EV_ENABLE) = 1;
    handle_interrupts(1u << DMA_INTERRUPT, on_interrupt);
    CSR(DMA_SOURCE) = (uint32_t)in;
    CSR(DMA_TARGET) = (uint32_t)out;
    CSR(DMA_DATA_IN) = SUITE_BASE + offsetof(bluedael_t, DATA_IN);
    CSR(DMA_DATA_OUT) = SUITE_BASE + offsetof(bluedael_t, DATA_OUT);
    CSR(DMA_BLOCKS) = length / BLUEDAEL_BLOCK_BYTES;
    while (!has_finished) spare++;
    handle_interrupts(0, NULL);
    forget_data_cache();
    MUST(bluedael_dma_finish(&job));
    return spare;
}

void check_dma(bluedael_device *aes) {
    const test_case *const gcm = first_case(timed_cases, GCM);
    const test_case *const cbc = first_case(timed_cases, CBC);
    const bluedael_setup setup = {BLUEDAEL_GCM, gcm->iv.bytes, gcm->iv.length, 16, 0, 0};
    bluedael_message message;
    uint32_t text[256];
    uint8_t tag[16], *const last_block = (uint8_t *)text + sizeof text - 16;

    memcpy(text, gcm->plain.bytes, sizeof text);
    MUST(load_key(aes, gcm));
    MUST(bluedael_begin(aes, &message, &setup, BLUEDAEL_ENCRYPT));
    CHECK(transfer(aes, text, text, sizeof text) > 100);
    MUST(bluedael_finish(aes, &message, NULL, NULL, tag));
    CHECK(same(text, gcm->cipher.bytes, sizeof text) && same(tag, gcm->tag.bytes, 16));

    /* The processor may carry on where the controller stopped. */
    memcpy(text, cbc->cipher.bytes, sizeof text);
    MUST(load_key(aes, cbc));
    MUST(bluedael_start(aes, BLUEDAEL_CBC, BLUEDAEL_DECRYPT, cbc->iv.bytes));
    CHECK(transfer(aes, text, text, sizeof text - 16) > 100);
    MUST(bluedael_update(aes, last_block, last_block, 16));
    CHECK(same(text, cbc->plain.bytes, sizeof text));
}
