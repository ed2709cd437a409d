/* Several users of one peripheral: contexts, devices and boot stages. */
#include "bluedael_context.h"
#include "bluedael_regs.h"
#include "bluedael_suite.h"
#include "cases.h"

/* A message that is on its way through a context. */
typedef struct {
    bluedael_context context;
    span in, wanted;
    size_t given, got;
    uint8_t out[96];
} user;

static void begin(user *self, const bluedael_device *aes, const test_case *test,
                  bluedael_direction direction) {
    self->in = input_of(test, direction);
    self->wanted = output_of(test, direction);
    self->given = self->got = 0;
    MUST(bluedael_context_init(&self->context, aes, test->key.bytes, test->key.length));
    MUST(bluedael_context_start(&self->context, (bluedael_mode)test->mode, direction,
                                test->iv.bytes));
}

/* Gives up to `most` more bytes, and returns whether any are left. */
static int step(user *self, size_t most) {
    const size_t left = self->in.length - self->given, length = left < most ? left : most;
    size_t written;
    MUST(bluedael_context_update(&self->context, self->in.bytes + self->given, length,
                                 self->out + self->got, &written));
    self->given += length;
    self->got += written;
    return length < left;
}

static void end(user *self) {
    MUST(bluedael_context_finish(&self->context));
    CHECK(self->got == self->wanted.length && same(self->out, self->wanted.bytes, self->got));
}

/* Each case takes turns, in parts of odd lengths, with the one before it under another key. */
uint32_t check_splits(bluedael_device *aes) {
    const test_case *before = first_case(cases, CBC);
    uint32_t count = 0;
    user one, other;
    EACH(test, cases) {
        if (test->mode > CTR || !can_run(aes, test)) continue;
        begin(&one, aes, test, BLUEDAEL_ENCRYPT);
        begin(&other, aes, before, BLUEDAEL_DECRYPT);
        for (size_t part = 1 + count++ % 7; step(&one, part) | step(&other, part + 5);) part += 11;
        end(&one);
        end(&other);
        before = test;
    }
    return count;
}

/* A second device never lends the first its key. */
void check_sharing(bluedael_device *aes) {
    const test_case *const mine = first_case(cases, CBC), *const theirs = first_case(cases, ECB);
    bluedael_device second;
    uint8_t block[16] = {0};
    MUST(bluedael_init(&second, aes->bus));
    MUST(load_key(aes, mine));
    MUST(bluedael_start(aes, BLUEDAEL_ECB, BLUEDAEL_ENCRYPT, NULL));
    MUST(load_key(&second, theirs));
    EXPECT(bluedael_update(aes, block, block, 16), BLUEDAEL_KEY_CHANGED);
    EXPECT(bluedael_start(aes, BLUEDAEL_ECB, BLUEDAEL_ENCRYPT, NULL), BLUEDAEL_KEY_CHANGED);
    expect_case(&second, theirs);
    MUST(load_key(aes, mine));
    expect_case(aes, mine);
}

/* The first stage loads a key, and leaves a result untaken. The second can use that key. */
void check_attaching(bluedael_device *aes) {
    volatile bluedael_t *const registers = aes->bus->context;
    const test_case *const test = first_case(cases, CBC);
    bluedael_device later;
    MUST(load_key(aes, test));
    MUST(bluedael_start(aes, BLUEDAEL_ECB, BLUEDAEL_DECRYPT, NULL));
    for (uint32_t word = 0; word < 4; word++) registers->DATA_IN = word;

    MUST(bluedael_attach(&later, aes->bus, NULL, 0));
    EXPECT(bluedael_start(&later, BLUEDAEL_ECB, BLUEDAEL_ENCRYPT, NULL), BLUEDAEL_NO_KEY);
    MUST(bluedael_attach(&later, aes->bus, NULL, BLUEDAEL_KEY_IN_SLOT(0)));
    expect_case(&later, test);
}
