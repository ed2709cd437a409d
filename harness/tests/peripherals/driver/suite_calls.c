/* The part of driver_bench.c that makes the calls of bluedael_suite.h. */
#include "bluedael_suite.h"

static bluedael_result bus_transfer(void *context, const uint8_t *in, uint8_t *out, size_t length,
                                    int last) {
    (void)context;
    if (!last && (!length || length % 16)) abort();
    say("transfer", out != NULL, last != 0, in, length);
    const line reply = hear();
    if (out && reply.length) memcpy(out, reply.bytes, reply.length);
    free(reply.bytes);
    return (bluedael_result)reply.first;
}

/* Earlier lines leave these for the calls that have more arguments than a line holds. */
static bluedael_setup setup;
static uint8_t *kept_iv, *kept_data;
static bluedael_message messages[2];

static bluedael_result keep(uint8_t **place, size_t *length, line *call) {
    free(*place);
    *place = call->bytes;
    *length = call->length;
    call->bytes = call->length ? calloc(call->length, 1) : NULL;
    return BLUEDAEL_OK;
}

/* The bytes are the text and then the tag, which are both replaced. */
static bluedael_result run_whole(const line *call) {
    const size_t length = call->length - setup.tag_length;
    uint8_t *const text = length ? call->bytes : NULL;
    uint8_t *const tag = setup.tag_length ? call->bytes + length : NULL;
    const int decrypts = call->first == BLUEDAEL_DECRYPT;
#define HEAD device, setup.scheme, setup.iv, setup.iv_length, kept_data, setup.data_length
    switch (setup.scheme) {
    case BLUEDAEL_XTS:
        return bluedael_xts(device, call->first, setup.iv, text, text, length);
    case BLUEDAEL_GMAC:
    case BLUEDAEL_CMAC:
        return decrypts ? bluedael_mac_verify(HEAD, tag, setup.tag_length)
                        : bluedael_mac(HEAD, tag, setup.tag_length);
    default:
        return decrypts ? bluedael_aead_decrypt(HEAD, text, text, length, tag, setup.tag_length)
                        : bluedael_aead_encrypt(HEAD, text, text, length, tag, setup.tag_length);
    }
}

/* The first `second` bytes go in, and the result starts at the first. By the length, the input is
 * in the same place, a byte further on, or apart. */
static bluedael_result add_text(bluedael_message *message, line *call) {
    const size_t length = call->second;
    uint8_t *const apart = malloc(length + 1);
    uint8_t *const in = length % 3 == 2 ? apart : call->bytes + length % 3;
    size_t written;
    memmove(in, call->bytes, length);
    const bluedael_result result =
        bluedael_add_text(device, message, in, length, call->bytes, &written);
    call->second = (unsigned)written;
    free(apart);
    return result;
}

/* The bytes are room for 15 of text, and then the tag. */
static bluedael_result end(bluedael_message *message, line *call) {
    uint8_t *const tag = call->bytes + 15;
    size_t written;
    const bluedael_result result =
        IS("verify") ? bluedael_verify(device, message, call->bytes, &written, tag)
                     : bluedael_finish(device, message, call->bytes, &written, tag);
    call->second = (unsigned)written;
    return result;
}

static bluedael_result run_suite(line *call) {
    bluedael_message *const message = &messages[call->first % 2];
    if (IS("init_with_transfer")) {
        bus.poll_limit = 100;
        return bluedael_init_with_transfer(device, &bus, bus_transfer);
    }
    if (IS("partly_tested")) return call->second = device->partly_tested, BLUEDAEL_OK;
    if (IS("select_slot")) return bluedael_select_slot(device, call->first);
    if (IS("set_xts_key")) return bluedael_set_xts_key(device, call->bytes, call->length);
    if (IS("lock")) return bluedael_lock(device, call->first);
    if (IS("lock_all_but")) return bluedael_lock(device, BLUEDAEL_LOCK_ALL_BUT(call->first));
    if (IS("lock_mode")) return bluedael_lock(device, BLUEDAEL_LOCK_MODE(call->first));
    if (IS("get_locks")) return bluedael_get_locks(device, &call->second);
    if (IS("restrict_access")) return bluedael_restrict_access(device, call->first);
    if (IS("iv")) {
        setup.scheme = call->first;
        setup.tag_length = call->second;
        setup.iv = call->bytes;
        return keep(&kept_iv, &setup.iv_length, call);
    }
    if (IS("data")) {
        setup.text_length = call->first;
        return keep(&kept_data, &setup.data_length, call);
    }
    if (IS("whole")) return run_whole(call);
    if (IS("begin")) return bluedael_begin(device, message, &setup, call->second);
    if (IS("add_data")) return bluedael_add_data(device, message, call->bytes, call->length);
    if (IS("add_text")) return add_text(message, call);
    if (IS("finish") || IS("verify")) return end(message, call);
    if (IS("abort")) return bluedael_abort(device, message);
    if (IS("suspend")) return bluedael_suspend(device, message);
    if (IS("resume")) return bluedael_resume(device, message);
    if (IS("resume_rekeyed")) return bluedael_resume_rekeyed(device, message);
    if (IS("is_wiped")) {
        static const bluedael_message blank;
        return call->second = !memcmp(message, &blank, sizeof blank), BLUEDAEL_OK;
    }
    return run_sharing(call, bus_transfer);
}
