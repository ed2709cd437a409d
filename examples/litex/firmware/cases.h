/* The cases that cases.py writes, and the parts of the firmware that run them. */
#ifndef CASES_H
#define CASES_H

#include "board.h"

/* The first five are bluedael_mode's, and the next five are bluedael_scheme's in order. */
typedef enum { ECB, CBC, CFB, OFB, CTR, GCM, GMAC, CCM, CMAC, XTS, KW, KWP, END } any_mode;

typedef struct {
    const uint8_t *bytes;
    size_t length;
} span;

/* A case of key wrap with no plaintext is a forgery. */
typedef struct {
    any_mode mode;
    span key, iv, data, plain, cipher, tag;
} test_case;

extern const test_case cases[], timed_cases[];

#define EACH(test, table) for (const test_case *test = table; test->mode != END; test++)

static inline bluedael_scheme scheme_of(const test_case *test) {
    return (bluedael_scheme)(test->mode - CTR);
}

static inline span input_of(const test_case *test, bluedael_direction direction) {
    return direction == BLUEDAEL_ENCRYPT ? test->plain : test->cipher;
}

static inline span output_of(const test_case *test, bluedael_direction direction) {
    return direction == BLUEDAEL_ENCRYPT ? test->cipher : test->plain;
}

/* The first case of a mode, which has a 128-bit key and its table's longest message. */
const test_case *first_case(const test_case *table, any_mode mode);
int can_run(const bluedael_device *aes, const test_case *test);
bluedael_result load_key(bluedael_device *aes, const test_case *test);
/* Runs any case but key wrap's, on copies of its `data` and text. Decryption checks `tag`. */
bluedael_result run_whole(bluedael_device *aes, const test_case *test, bluedael_direction direction,
                          const uint8_t *data, const uint8_t *in, uint8_t *out, uint8_t *tag);
/* Runs a case under the key that is loaded, and checks it. */
void expect_case(bluedael_device *aes, const test_case *test);

/* These two return how many cases they ran. */
uint32_t check_modes(bluedael_device *aes);
uint32_t check_splits(bluedael_device *aes);

void check_sharing(bluedael_device *aes);
void check_attaching(bluedael_device *aes);
void check_zeroize(bluedael_device *aes);
void check_interrupts(bluedael_device *aes, unsigned line);
void check_dma(bluedael_device *aes);
void print_speeds(bluedael_device *round, bluedael_device *suite);

void soft_aes_set_key(const uint8_t key[16]);
void soft_aes_encrypt(const uint32_t *in, uint32_t *out, size_t blocks);

#endif
