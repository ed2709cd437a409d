/* Cycles a block, for whole messages of 1 KiB in RAM under a key that is already loaded. */
#include "cases.h"

enum { BYTES = 1024, BLOCKS = BYTES / 16 };
static const char *const names[] = {"ECB", "CBC", "CFB", "OFB", "CTR",
                                    "GCM", "GMAC", "CCM", "CMAC", "XTS"};
static uint32_t in[BYTES / 4 + 1], out[BYTES / 4 + 1], tag[4];

typedef struct {
    uint32_t warm, cold;
} timing;

/* The first run finds both caches empty, and the second finds them as the first left them. With no
 * device, the processor does the work. */
static timing measure(bluedael_device *aes, const test_case *test, bluedael_direction direction,
                      unsigned skew) {
    const span given = test->data.length ? test->data : input_of(test, direction);
    uint8_t *const from = (uint8_t *)in + skew, *const to = (uint8_t *)out + skew;
    uint32_t cycles[2];
    EXPECT(given.length, BYTES);
    memcpy(from, given.bytes, BYTES);
    if (direction) memcpy(tag, test->tag.bytes, test->tag.length);
    forget_data_cache();
    __asm__ __volatile__("fence.i; nop; nop; nop; nop" ::: "memory");
    for (unsigned run = 0; run < 2; run++) {
        bluedael_result result = BLUEDAEL_OK;
        /* The second run must not pass on the first's result. */
        for (size_t i = 0; i <= BYTES / 4; i += 4) out[i] = 0;
        const uint32_t start = CSR(BENCH_CYCLES);
        if (aes) {
            result = run_whole(aes, test, direction, from, from, to, (uint8_t *)tag);
        } else {
            soft_aes_encrypt(in, out, BLOCKS);
        }
        cycles[run] = (CSR(BENCH_CYCLES) - start + BLOCKS - 1) / BLOCKS;
        MUST(result);
    }
    CHECK(same(to, output_of(test, direction).bytes, test->plain.length));
    CHECK(same(tag, test->tag.bytes, test->tag.length));
    return (timing){cycles[1], cycles[0]};
}

static void print_row(const char *who, const char *what, timing taken) {
    print(who);
    print(" ");
    print(what);
    print(": ");
    print_number(taken.warm);
    print(" cycles a block, or ");
    print_number(taken.cold);
    print(" with cold caches\n");
}

/* Each row is the slowest of both directions, with keys of 128 and 256 bits. */
static void print_rows(bluedael_device *aes, const char *name) {
    for (any_mode mode = ECB; mode <= XTS; mode++) {
        timing worst = {0, 0};
        EACH(test, timed_cases) {
            if (test->mode != mode || !can_run(aes, test)) continue;
            MUST(load_key(aes, test));
            for (bluedael_direction direction = 0; direction <= BLUEDAEL_DECRYPT; direction++) {
                const timing taken = measure(aes, test, direction, 0);
                if (taken.warm > worst.warm) worst.warm = taken.warm;
                if (taken.cold > worst.cold) worst.cold = taken.cold;
            }
        }
        if (worst.warm) print_row(name, names[mode], worst);
    }
    MUST(load_key(aes, timed_cases));
    print_row(name, "unaligned", measure(aes, timed_cases, BLUEDAEL_ENCRYPT, 1));
}

void print_speeds(bluedael_device *round, bluedael_device *suite) {
    const test_case *const ecb = first_case(timed_cases, ECB);
    print_rows(round, "aes_round_apb");
    print_rows(suite, "aes_suite_apb");
    soft_aes_set_key(ecb->key.bytes);
    print_row("software", "ECB", measure(NULL, ecb, BLUEDAEL_ENCRYPT, 0));
}
