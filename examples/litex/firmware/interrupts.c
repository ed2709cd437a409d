/* An example: CTR on any peripheral that has an interrupt, with a handler moving the blocks. */
#include "bluedael_job.h"
#include "bluedael_regs.h"
#include "cases.h"

static bluedael_device *peripheral;
static bluedael_job job;
static volatile bluedael_result outcome;
static volatile uint32_t interrupts;

static void on_interrupt(void) {
    uint32_t events;
    MUST(bluedael_take_events(peripheral, &events));
    if (outcome == BLUEDAEL_BUSY) outcome = bluedael_job_poll(&job);
    interrupts++;
}

static bluedael_result encrypt(bluedael_device *aes, unsigned line, const uint8_t *iv,
                               const uint8_t *in, uint8_t *out, size_t length) {
    const uint32_t events = BLUEDAEL__IRQ_ENABLE__DONE_bm | BLUEDAEL__IRQ_ENABLE__ZEROIZED_bm;
    peripheral = aes;
    outcome = BLUEDAEL_BUSY;
    MUST(bluedael_start(aes, BLUEDAEL_CTR, BLUEDAEL_ENCRYPT, iv));
    MUST(bluedael_enable_events(aes, events));
    MUST(bluedael_job_start(&job, aes, in, out, length));
    handle_interrupts(1u << line, on_interrupt);
    while (outcome == BLUEDAEL_BUSY) continue; /* or sleep, or do other work */
    handle_interrupts(0, NULL);
    MUST(bluedael_enable_events(aes, 0));
    return outcome;
}

void check_interrupts(bluedael_device *aes, unsigned line) {
    const test_case *const test = first_case(timed_cases, CTR);
    const size_t length = test->plain.length - 3;
    uint8_t out[1024] = {0};
    interrupts = 0;
    MUST(load_key(aes, test));
    MUST(encrypt(aes, line, test->iv.bytes, test->plain.bytes, out, length));
    CHECK(same(out, test->cipher.bytes, length) && !out[length] && interrupts >= 32);
}
