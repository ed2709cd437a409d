/* Whole messages in every mode, at every alignment. */
#include "bluedael_regs.h"
#include "bluedael_suite.h"
#include "bluedael_wrap.h"
#include "cases.h"

enum { ROOM = 368, UNTOUCHED = 0x5a };

const test_case *first_case(const test_case *table, any_mode mode) {
    while (table->mode != mode) CHECK(table++->mode != END);
    return table;
}

int can_run(const bluedael_device *aes, const test_case *test) {
    const unsigned mode = test->mode >= KW ? ECB : test->mode;
    if (mode > CTR) return (aes->caps & BLUEDAEL__CAPS__SUITE_bm) != 0;
    const unsigned key_length = BLUEDAEL__CAPS__KEY_LENS_bp + test->key.length / 8 - 2;
    return aes->caps >> mode & aes->caps >> key_length & 1;
}

bluedael_result load_key(bluedael_device *aes, const test_case *test) {
    return (test->mode == XTS ? bluedael_set_xts_key : bluedael_set_key)(aes, test->key.bytes,
                                                                         test->key.length);
}

bluedael_result run_whole(bluedael_device *aes, const test_case *test, bluedael_direction direction,
                          const uint8_t *data, const uint8_t *in, uint8_t *out, uint8_t *tag) {
    const size_t length = test->plain.length;
#define HEAD aes, scheme_of(test), test->iv.bytes, test->iv.length, data, test->data.length
    switch (test->mode) {
    case GCM:
    case CCM:
        return direction ? bluedael_aead_decrypt(HEAD, in, out, length, tag, 16)
                         : bluedael_aead_encrypt(HEAD, in, out, length, tag, 16);
    case GMAC:
    case CMAC:
        return direction ? bluedael_mac_verify(HEAD, tag, 16) : bluedael_mac(HEAD, tag, 16);
    case XTS:
        return bluedael_xts(aes, direction, test->iv.bytes, in, out, length);
    default: {
        const bluedael_result result =
            bluedael_start(aes, (bluedael_mode)test->mode, direction, test->iv.bytes);
        return result == BLUEDAEL_OK ? bluedael_update(aes, in, out, length) : result;
    }
    }
}

static int is_zero(const uint8_t *bytes, size_t length) {
    return !length || (!bytes[0] && same(bytes, bytes + 1, length - 1));
}

/* `in` and `out` may be the same. */
static void check_whole(bluedael_device *aes, const test_case *test, bluedael_direction direction,
                        uint8_t *data, uint8_t *in, uint8_t *out) {
    const size_t length = test->plain.length;
    uint8_t tag[16] = {0};
    memset(out, UNTOUCHED, length + 1);
    memcpy(in, input_of(test, direction).bytes, length);
    memcpy(data, test->data.bytes, test->data.length);
    if (direction) memcpy(tag, test->tag.bytes, test->tag.length);
    MUST(run_whole(aes, test, direction, data, in, out, tag));
    CHECK(same(out, output_of(test, direction).bytes, length) && out[length] == UNTOUCHED);
    CHECK(same(tag, test->tag.bytes, test->tag.length));
    if (!direction || !test->tag.length || in == out) return;
    tag[15] ^= 1;
    EXPECT(run_whole(aes, test, direction, data, in, out, tag), BLUEDAEL_BAD_TAG);
    CHECK(is_zero(out, length));
}

static void check_wrap(bluedael_device *aes, const test_case *test, uint8_t *out) {
    const bluedael_wrapping wrapping = test->mode == KW ? BLUEDAEL_KW : BLUEDAEL_KWP;
    const span plain = test->plain, cipher = test->cipher;
    size_t written;
    EXPECT(bluedael_unwrap(aes, wrapping, cipher.bytes, cipher.length, out, &written),
           plain.length ? BLUEDAEL_OK : BLUEDAEL_BAD_TAG);
    CHECK(written == plain.length && same(out, plain.bytes, written));
    if (!plain.length) {
        CHECK(is_zero(out, cipher.length - 8));
        return;
    }
    MUST(bluedael_wrap(aes, wrapping, out, plain.length, out, &written));
    CHECK(written == cipher.length && same(out, cipher.bytes, written));
}

static uint32_t buffers[3][ROOM / 4];

void expect_case(bluedael_device *aes, const test_case *test) {
    uint8_t *const text = (uint8_t *)buffers[1];
    check_whole(aes, test, BLUEDAEL_ENCRYPT, (uint8_t *)buffers[0], text, text);
}

uint32_t check_modes(bluedael_device *aes) {
    uint8_t *const data = (uint8_t *)buffers[0];
    uint8_t *const in = (uint8_t *)buffers[1], *const out = (uint8_t *)buffers[2];
    uint32_t count = 0;
    EACH(test, cases) {
        if (!can_run(aes, test)) continue;
        const unsigned skew = 1 + count++ % 3;
        MUST(load_key(aes, test));
        if (test->mode >= KW) {
            check_wrap(aes, test, out + count % 4);
            continue;
        }
        check_whole(aes, test, BLUEDAEL_ENCRYPT, data, in, in);
        check_whole(aes, test, BLUEDAEL_DECRYPT, data, in, out);
        check_whole(aes, test, BLUEDAEL_ENCRYPT, data + skew, in + skew, out);
        check_whole(aes, test, BLUEDAEL_DECRYPT, data + skew, in, out + skew);
    }
    return count;
}
