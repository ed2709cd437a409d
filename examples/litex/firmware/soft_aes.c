/* AES-128 encryption with a table of 1 KiB, to compare speeds with. It is not constant-time. */
#include "cases.h"

static uint8_t sbox[256];
static uint32_t table[256], round_keys[44];

static uint32_t twice(uint32_t x) { return x << 1 ^ (x >> 7) * 0x11b; }

static uint32_t rotated(uint32_t word, unsigned bits) { return word << bits | word >> (32 - bits); }

static void make_tables(void) {
    uint8_t powers[255];
    for (uint32_t i = 0, x = 1; i < 255; i++, x ^= twice(x)) powers[i] = (uint8_t)x;
    sbox[0] = 0x63;
    for (unsigned i = 0; i < 255; i++) {
        const uint32_t x = powers[i ? 255 - i : 0], spread = x ^ x << 1 ^ x << 2 ^ x << 3 ^ x << 4;
        sbox[powers[i]] = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
    }
    for (unsigned i = 0; i < 256; i++) {
        const uint32_t s = sbox[i];
        table[i] = twice(s) | s << 8 | s << 16 | (twice(s) ^ s) << 24;
    }
}

#define MIXED(a, b, c, d)                               \
    (table[a & 255] ^ rotated(table[b >> 8 & 255], 8) ^ \
     rotated(table[c >> 16 & 255], 16) ^ rotated(table[d >> 24], 24))
#define SUBSTITUTED(a, b, c, d)                                                         \
    (sbox[a & 255] | (uint32_t)sbox[b >> 8 & 255] << 8 | (uint32_t)sbox[c >> 16 & 255] << 16 | \
     (uint32_t)sbox[d >> 24] << 24)

void soft_aes_set_key(const uint8_t key[16]) {
    make_tables();
    memcpy(round_keys, key, 16);
    for (uint32_t i = 4, constant = 1; i < 44; i++) {
        uint32_t word = round_keys[i - 1];
        if (i % 4 == 0) {
            word = rotated(SUBSTITUTED(word, word, word, word), 24) ^ constant;
            constant = twice(constant);
        }
        round_keys[i] = round_keys[i - 4] ^ word;
    }
}

void soft_aes_encrypt(const uint32_t *in, uint32_t *out, size_t blocks) {
    for (; blocks--; in += 4, out += 4) {
        const uint32_t *key = round_keys;
        uint32_t a = in[0] ^ key[0], b = in[1] ^ key[1], c = in[2] ^ key[2], d = in[3] ^ key[3];
        for (key += 4; key != round_keys + 40; key += 4) {
            const uint32_t e = MIXED(a, b, c, d), f = MIXED(b, c, d, a), g = MIXED(c, d, a, b);
            d = MIXED(d, a, b, c) ^ key[3];
            a = e ^ key[0];
            b = f ^ key[1];
            c = g ^ key[2];
        }
        out[0] = SUBSTITUTED(a, b, c, d) ^ key[0];
        out[1] = SUBSTITUTED(b, c, d, a) ^ key[1];
        out[2] = SUBSTITUTED(c, d, a, b) ^ key[2];
        out[3] = SUBSTITUTED(d, a, b, c) ^ key[3];
    }
}
