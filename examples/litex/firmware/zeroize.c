/* The zeroize pin, raised at many moments of a message on the driver's fast path. */
#include "cases.h"

static void sweep(bluedael_device *aes, const test_case *test) {
    static uint32_t in[20], out[20], tag[4];
    uint32_t delay = 1;
    memcpy(in, test->cipher.bytes, sizeof in);
    memcpy(tag, test->tag.bytes, test->tag.length);
    /* Until the pin comes too late to matter, each call must fail. */
    for (;; delay += 41) {
        MUST(load_key(aes, test));
        CSR(BENCH_TAMPER) = delay;
        const bluedael_result result = run_whole(aes, test, BLUEDAEL_DECRYPT, NULL, (uint8_t *)in,
                                                 (uint8_t *)out, (uint8_t *)tag);
        CSR(BENCH_TAMPER) = 0;
        if (result == BLUEDAEL_OK) break;
        EXPECT(result, BLUEDAEL_NO_KEY);
    }
    CHECK(delay > 400 && same(out, test->plain.bytes, sizeof out));
}

void check_zeroize(bluedael_device *aes) {
    const test_case *const gcm = first_case(cases, GCM);
    sweep(aes, first_case(cases, CBC));
    if (can_run(aes, gcm)) sweep(aes, gcm);
}
