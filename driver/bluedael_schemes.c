/* Messages in GCM, GMAC, CCM, CMAC and XTS: whole, in parts, and suspended. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

#include "bluedael_suite.h"

/* The segment that a message's next bytes belong to. */
enum { DATA = 1, TEXT, TAG };

#define MOST_HASHED ((UINT64_C(1) << 61) - 1)
#define MOST_GCM_TEXT ((UINT64_C(1) << 36) - 32)

static int is_declared(bluedael_scheme scheme) {
    return scheme == BLUEDAEL_CCM || scheme == BLUEDAEL_XTS;
}

static int within(uint64_t length, uint64_t least, uint64_t most) {
    return least <= length && length <= most;
}

static int has_lawful_lengths(const bluedael_setup *setup) {
    const size_t iv = setup->iv_length, tag = setup->tag_length;
    const size_t data = setup->data_length, text = setup->text_length;
    switch (setup->scheme) {
    case BLUEDAEL_CCM:
        return within(iv, 7, 13) && within(tag, 4, 16) && tag % 2 == 0 &&
               within(data, 0, UINT32_MAX) &&
               within(text, 0, iv == 13 ? 0xffff : iv == 12 ? 0xffffff : UINT32_MAX);
    case BLUEDAEL_CMAC:
        return !iv && within(tag, 1, 16) && within(data, 0, MOST_HASHED) && !text;
    case BLUEDAEL_XTS:
        return iv == BLOCK && !tag && !data && within(text, BLOCK, UINT32_C(1) << 24);
    default:
        return within(iv, 1, MOST_HASHED) && (tag == 4 || tag == 8 || within(tag, 12, 16)) &&
               within(data, 0, MOST_HASHED) &&
               within(text, 0, setup->scheme == BLUEDAEL_GCM ? MOST_GCM_TEXT : 0);
    }
}

static bluedael_result check_device(const bluedael_device *device) {
    TRY(check_usable(device));
    return has_schemes(device) ? BLUEDAEL_OK : BLUEDAEL_UNSUPPORTED;
}

static bluedael_result check_setup(const bluedael_device *device, const bluedael_setup *setup,
                                   bluedael_direction direction) {
    TRY(check_device(device));
    if (!setup || (unsigned)direction > BLUEDAEL_DECRYPT) return BLUEDAEL_INVALID;
    if (setup->scheme < BLUEDAEL_GCM || setup->scheme > BLUEDAEL_XTS) return BLUEDAEL_UNSUPPORTED;
    if (setup->iv_length && !setup->iv) return BLUEDAEL_INVALID;
    return has_lawful_lengths(setup) ? BLUEDAEL_OK : BLUEDAEL_BAD_LENGTH;
}

static bluedael_result run_whole(bluedael_device *device, const bluedael_setup *setup,
                                 bluedael_direction direction, const uint8_t *data,
                                 const uint8_t *in, uint8_t *out, const uint8_t *received,
                                 uint8_t *made) {
    TRY(check_setup(device, setup, direction));
    if ((setup->data_length && !data) || (setup->text_length && !(in && out)) ||
        (setup->tag_length && !received && !made)) {
        return BLUEDAEL_INVALID;
    }
    return bluedael_priv_run(device, setup, direction, data, in, out, received, made);
}

static int is_aead(bluedael_scheme scheme) { return has_data(scheme) && has_text(scheme); }

bluedael_result bluedael_aead_encrypt(bluedael_device *device, bluedael_scheme scheme,
                                      const uint8_t *nonce, size_t nonce_length,
                                      const uint8_t *data, size_t data_length, const uint8_t *in,
                                      uint8_t *out, size_t length, uint8_t *tag,
                                      size_t tag_length) {
    const bluedael_setup setup = {scheme, nonce, nonce_length, tag_length, data_length, length};
    if (!is_aead(scheme)) return BLUEDAEL_INVALID;
    return run_whole(device, &setup, BLUEDAEL_ENCRYPT, data, in, out, NULL, tag);
}

bluedael_result bluedael_aead_decrypt(bluedael_device *device, bluedael_scheme scheme,
                                      const uint8_t *nonce, size_t nonce_length,
                                      const uint8_t *data, size_t data_length, const uint8_t *in,
                                      uint8_t *out, size_t length, const uint8_t *tag,
                                      size_t tag_length) {
    const bluedael_setup setup = {scheme, nonce, nonce_length, tag_length, data_length, length};
    if (!is_aead(scheme)) return BLUEDAEL_INVALID;
    return run_whole(device, &setup, BLUEDAEL_DECRYPT, data, in, out, tag, NULL);
}

bluedael_result bluedael_mac(bluedael_device *device, bluedael_scheme scheme, const uint8_t *iv,
                             size_t iv_length, const uint8_t *data, size_t length, uint8_t *tag,
                             size_t tag_length) {
    const bluedael_setup setup = {scheme, iv, iv_length, tag_length, length, 0};
    if (has_text(scheme)) return BLUEDAEL_INVALID;
    return run_whole(device, &setup, BLUEDAEL_ENCRYPT, data, NULL, NULL, NULL, tag);
}

bluedael_result bluedael_mac_verify(bluedael_device *device, bluedael_scheme scheme,
                                    const uint8_t *iv, size_t iv_length, const uint8_t *data,
                                    size_t length, const uint8_t *tag, size_t tag_length) {
    const bluedael_setup setup = {scheme, iv, iv_length, tag_length, length, 0};
    if (has_text(scheme)) return BLUEDAEL_INVALID;
    return run_whole(device, &setup, BLUEDAEL_DECRYPT, data, NULL, NULL, tag, NULL);
}

bluedael_result bluedael_xts(bluedael_device *device, bluedael_direction direction,
                             const uint8_t *tweak, const uint8_t *in, uint8_t *out, size_t length) {
    const bluedael_setup setup = {BLUEDAEL_XTS, tweak, BLOCK, 0, 0, length};
    return run_whole(device, &setup, direction, NULL, in, out, NULL, NULL);
}

static bluedael_result check_open(const bluedael_device *device, const bluedael_message *message) {
    return check_turn(device, message && device->open == message);
}

/* Passes a result on, and ends the message if it is a failure. */
static bluedael_result settle(bluedael_device *device, bluedael_message *message,
                              bluedael_result result) {
    if (result != BLUEDAEL_OK) bluedael_priv_wipe(message, sizeof *message);
    return bluedael_priv_settle(device, result);
}

bluedael_result bluedael_abort(bluedael_device *device, bluedael_message *message) {
    if (!message) return BLUEDAEL_INVALID;
    bluedael_priv_wipe(message, sizeof *message);
    if (device->open != message) return BLUEDAEL_OK;
    device->open = NULL;
    return has_turn(device) ? bluedael_priv_settle(device, bluedael_priv_abandon(device))
                            : BLUEDAEL_OK;
}

static bluedael_result reserve(bluedael_device *device, size_t length);

static void adopt(bluedael_device *device, bluedael_message *message) {
    message->loads[0] = device->loads[0];
    message->loads[1] = device->loads[1];
    device->open = message;
    device->reserve = reserve;
}

bluedael_result bluedael_begin(bluedael_device *device, bluedael_message *message,
                               const bluedael_setup *setup, bluedael_direction direction) {
    if (is_busy(device)) return BLUEDAEL_BUSY;
    TRY(bluedael_abort(device, message));
    TRY(check_setup(device, setup, direction));
    move((uint8_t *)&message->setup, (const uint8_t *)setup, sizeof *setup);
    message->setup.iv = NULL;
    message->direction = direction;
    message->slot = device->slot;
    message->segment = has_data(setup->scheme) ? DATA : TEXT;
    TRY(settle(device, message,
               bluedael_priv_open(device, setup, direction, device->slot, &message->locks)));
    adopt(device, message);
    if (!setup->iv_length) return BLUEDAEL_OK;
    return settle(device, message,
                  bluedael_priv_send(device, setup->iv, NULL, setup->iv_length, 1));
}

/* The most bytes that the open segment may have. In CCM and XTS it must have just so many. */
static uint64_t most_bytes(const bluedael_message *message) {
    const bluedael_setup *const setup = &message->setup;
    if (message->segment == TAG) return 0;
    if (is_declared(setup->scheme)) {
        return message->segment == DATA ? setup->data_length : setup->text_length;
    }
    return message->segment == DATA ? MOST_HASHED : MOST_GCM_TEXT;
}

static bluedael_result count(bluedael_message *message, size_t length) {
    if (!within(length, 0, most_bytes(message) - message->count)) return BLUEDAEL_BAD_LENGTH;
    message->count += length;
    return BLUEDAEL_OK;
}

static bluedael_result next_segment(bluedael_message *message) {
    if (is_declared(message->setup.scheme) && message->count != most_bytes(message)) {
        return BLUEDAEL_BAD_LENGTH;
    }
    message->segment = message->segment == DATA && has_text(message->setup.scheme) ? TEXT : TAG;
    message->count = 0;
    message->held = 0;
    return BLUEDAEL_OK;
}

/* Ends the open segment with the bytes held back. `out` is null if they have no result. */
static bluedael_result end_segment(const bluedael_device *device, bluedael_message *message,
                                   uint8_t *out) {
    const size_t length = message->held;
    TRY(next_segment(message));
    return bluedael_priv_send(device, message->bytes, out, length, 1);
}

/* Holds a block back even if it is whole, since CMAC must know its last. */
static bluedael_result add_data(const bluedael_device *device, bluedael_message *message,
                                const uint8_t *data, size_t length) {
    if (message->segment != DATA || (length && !data)) return BLUEDAEL_INVALID;
    TRY(count(message, length));
    while (length) {
        if (message->held == BLOCK) {
            TRY(bluedael_priv_send(device, message->bytes, NULL, BLOCK, 0));
            message->held = 0;
        }
        if (!message->held && length > BLOCK) {
            const size_t whole = (length - 1) / BLOCK * BLOCK;
            TRY(bluedael_priv_send(device, data, NULL, whole, 0));
            data += whole;
            length -= whole;
        }
        message->bytes[message->held++] = *data++;
        length--;
    }
    return BLUEDAEL_OK;
}

bluedael_result bluedael_add_data(bluedael_device *device, bluedael_message *message,
                                  const uint8_t *data, size_t length) {
    TRY(check_open(device, message));
    return settle(device, message, add_data(device, message, data, length));
}

/* How many of the last bytes of an unfinished text cannot be sent yet. */
static size_t to_hold(const bluedael_message *message) {
    const size_t part = (size_t)message->count % BLOCK;
    /* XTS's last two blocks trade bytes if the second is short, so they go together. */
    const int is_stolen_from = message->setup.scheme == BLUEDAEL_XTS &&
                               message->count - part + BLOCK > message->setup.text_length;
    return is_stolen_from ? part + BLOCK : part;
}

static bluedael_result add_text(const bluedael_device *device, bluedael_message *message,
                                const uint8_t *in, size_t length, uint8_t *out, size_t *written) {
    if (!has_text(message->setup.scheme) || !written || (length && !(in && out))) {
        return BLUEDAEL_INVALID;
    }
    if (!length) return BLUEDAEL_OK;
    if (message->segment == DATA) TRY(end_segment(device, message, NULL));
    TRY(count(message, length));
    const int last = is_declared(message->setup.scheme) && message->count == most_bytes(message);
    const size_t held = message->held, kept = last ? 0 : to_hold(message);
    const size_t sent = held + length - kept;
    uint8_t rest[2 * BLOCK];

    /* What is kept is the end of the held bytes followed by the new ones. */
    for (size_t i = sent; i < sent + kept; i++) {
        rest[i - sent] = i < held ? message->bytes[i] : in[i - held];
    }
    /* The others go as one run, from `out` if they must be joined or would be overwritten. */
    if (sent && (held || overlap_in_part(in, out, length))) {
        move(out + held, in, sent - held);
        move(out, message->bytes, held);
        in = out;
    }
    move(message->bytes, rest, kept);
    bluedael_priv_wipe(rest, kept);
    message->held = (uint8_t)kept;
    *written = sent;
    if (last) TRY(next_segment(message));
    if (sent) TRY(bluedael_priv_send(device, in, out, sent, last));
    /* With no tag the hardware has ended the message, and OUTCOME would not last a suspension. */
    const int has_ended = last && !message->setup.tag_length;
    return has_ended ? bluedael_priv_close(device, NULL, NULL, 0) : BLUEDAEL_OK;
}

bluedael_result bluedael_add_text(bluedael_device *device, bluedael_message *message,
                                  const uint8_t *in, size_t length, uint8_t *out, size_t *written) {
    if (written) *written = 0;
    TRY(check_open(device, message));
    const bluedael_result result = add_text(device, message, in, length, out, written);
    if (result != BLUEDAEL_OK && written) {
        bluedael_priv_wipe(out, *written);
        *written = 0;
    }
    return settle(device, message, result);
}

/* Counts whole blocks of text that a job will move. They must not be ones that end the segment. */
static bluedael_result reserve_text(const bluedael_device *device, bluedael_message *message,
                                    size_t length) {
    if (!has_text(message->setup.scheme) || length % BLOCK) return BLUEDAEL_INVALID;
    if (message->segment == DATA) TRY(end_segment(device, message, NULL));
    TRY(count(message, length));
    if (message->held || to_hold(message)) return BLUEDAEL_INVALID;
    return message->count < most_bytes(message) ? BLUEDAEL_OK : BLUEDAEL_INVALID;
}

static bluedael_result reserve(bluedael_device *device, size_t length) {
    return settle(device, device->open, reserve_text(device, device->open, length));
}

static bluedael_result send_rest(const bluedael_device *device, bluedael_message *message,
                                 uint8_t *out, size_t *written, const uint8_t *received,
                                 uint8_t *made) {
    const size_t tag_length = message->setup.tag_length;
    const uint8_t *const tag = message->direction == BLUEDAEL_ENCRYPT ? made : received;
    /* XTS has no tag, so it must not seem to have passed a check. */
    if (tag_length ? !tag : received != NULL) return BLUEDAEL_INVALID;
    if (message->segment == DATA) TRY(end_segment(device, message, NULL));
    const size_t length = message->held;
    if (message->segment == TEXT) TRY(end_segment(device, message, message->bytes));
    if (length && !(out && written)) return BLUEDAEL_INVALID;
    if (tag_length) TRY(bluedael_priv_close(device, received, made, tag_length));
    move(out, message->bytes, length);
    if (written) *written = length;
    return BLUEDAEL_OK;
}

static bluedael_result end(bluedael_device *device, bluedael_message *message, uint8_t *out,
                           size_t *written, const uint8_t *received, uint8_t *made) {
    if (written) *written = 0;
    TRY(check_open(device, message));
    const bluedael_result result = send_rest(device, message, out, written, received, made);
    if (result != BLUEDAEL_OK) bluedael_priv_wipe(made, message->setup.tag_length);
    bluedael_priv_wipe(message, sizeof *message);
    device->open = NULL;
    return bluedael_priv_settle(device, result);
}

bluedael_result bluedael_finish(bluedael_device *device, bluedael_message *message, uint8_t *out,
                                size_t *written, uint8_t *tag) {
    return end(device, message, out, written, NULL, tag);
}

bluedael_result bluedael_verify(bluedael_device *device, bluedael_message *message, uint8_t *out,
                                size_t *written, const uint8_t *tag) {
    return end(device, message, out, written, tag, NULL);
}

/* Saves the registers from AAD_BYTES on, or restores them, and then gives a command. */
static bluedael_result exchange_context(const bluedael_device *device, bluedael_message *message,
                                        uint32_t command) {
    TRY(put(device, AT(COMMAND), MASK(COMMAND, SUSPEND)));
    TRY(bluedael_priv_wait(device, MASK(STATUS, SUSPENDED), 1));
    for (uint32_t i = 0; i < sizeof message->context / 4; i++) {
        const uint32_t offset = AT(AAD_BYTES) + 4 * i;
        TRY(message->suspended ? put(device, offset, message->context[i])
                               : get(device, offset, &message->context[i]));
    }
    TRY(put(device, AT(COMMAND), command));
    /* If the key is still there, no zeroize has cut into the context. */
    return bluedael_priv_wait(device, MASK(STATUS, KEY_VALID), 1);
}

bluedael_result bluedael_suspend(bluedael_device *device, bluedael_message *message) {
    TRY(check_open(device, message));
    if (GET(message->locks, LOCK, SUSPEND)) return BLUEDAEL_LOCKED;
    TRY(settle(device, message, exchange_context(device, message, MASK(COMMAND, ABORT))));
    message->suspended = 1;
    device->open = NULL;
    return BLUEDAEL_OK;
}

static bluedael_result restore(bluedael_device *device, bluedael_message *message) {
    TRY(bluedael_priv_open(device, &message->setup, message->direction, message->slot,
                           &message->locks));
    if (GET(message->locks, LOCK, SUSPEND)) return BLUEDAEL_LOCKED;
    return exchange_context(device, message, MASK(COMMAND, RESUME));
}

bluedael_result bluedael_resume_rekeyed(bluedael_device *device, bluedael_message *message) {
    TRY(check_device(device));
    if (!message || !message->suspended) return BLUEDAEL_NO_MESSAGE;
    TRY(bluedael_priv_settle(device, restore(device, message)));
    bluedael_priv_wipe(message->context, sizeof message->context);
    message->suspended = 0;
    adopt(device, message);
    return BLUEDAEL_OK;
}

bluedael_result bluedael_resume(bluedael_device *device, bluedael_message *message) {
    for (unsigned slot = 0; message && message->suspended && slot < 2; slot++) {
        const int is_used = slot == message->slot || message->setup.scheme == BLUEDAEL_XTS;
        if (is_used && message->loads[slot] != device->loads[slot]) return BLUEDAEL_KEY_CHANGED;
    }
    return bluedael_resume_rekeyed(device, message);
}
