/* Messages in the five chained modes that share a peripheral, and are split at any byte. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

#include "bluedael_context.h"

bluedael_result bluedael_context_init(bluedael_context *context, const bluedael_device *device,
                                      const uint8_t *key, size_t length) {
    bluedael_priv_wipe(context, sizeof *context);
    if (!device->tested) return BLUEDAEL_SELF_TEST;
    if (!device->ledger) return BLUEDAEL_UNSUPPORTED;
    move((uint8_t *)&context->device, (const uint8_t *)device, sizeof *device);
    context->device.in_message = 0;
    context->device.open = NULL;
    context->key = key;
    context->key_length = length;
    context->slot = device->slot;
    context->load = key ? 0 : device->loads[device->slot];
    return BLUEDAEL_OK;
}

bluedael_result bluedael_context_load(bluedael_context *context) {
    bluedael_device *const device = &context->device;
    TRY(check_usable(device));
    const uint32_t present = device->ledger->keys[context->slot];
    device->slot = context->slot;
    if (present && present == context->load) return BLUEDAEL_OK;
    if (!context->key) return present ? BLUEDAEL_KEY_CHANGED : BLUEDAEL_OK;
    TRY(bluedael_set_key(device, context->key, context->key_length));
    context->load = device->loads[context->slot];
    return BLUEDAEL_OK;
}

/* Makes the hardware carry on from the context's chaining value. */
static bluedael_result enter(bluedael_context *context) {
    bluedael_device *const device = &context->device;
    if (context->turn == device->ledger->turn && device->in_message) return BLUEDAEL_OK;
    TRY(bluedael_context_load(context));
    TRY(bluedael_start(device, context->mode, context->direction, context->chain));
    context->turn = device->turn;
    return BLUEDAEL_OK;
}

bluedael_result bluedael_context_finish(bluedael_context *context) {
    const int started = context->started, holds = context->used && context->mode <= BLUEDAEL_CBC;
    bluedael_priv_wipe(context->chain, BLOCK);
    bluedael_priv_wipe(context->block, BLOCK);
    context->turn = context->used = context->started = 0;
    if (!started) return BLUEDAEL_NO_MESSAGE;
    return holds ? BLUEDAEL_BAD_LENGTH : BLUEDAEL_OK;
}

/* Passes a result on, and ends the message if it is a failure. */
static bluedael_result conclude(bluedael_context *context, bluedael_result result) {
    if (result == BLUEDAEL_OK) return result;
    (void)bluedael_context_finish(context);
    /* The zeroize pin takes a key without the ledger's knowing. */
    if (context->key) context->load = 0;
    return result;
}

bluedael_result bluedael_context_start(bluedael_context *context, bluedael_mode mode,
                                       bluedael_direction direction, const uint8_t *iv) {
    (void)bluedael_context_finish(context);
    TRY(check_usable(&context->device));
    if (mode != BLUEDAEL_ECB && !iv) return BLUEDAEL_INVALID;
    if (mode != BLUEDAEL_ECB) move(context->chain, iv, BLOCK);
    context->mode = mode;
    context->direction = direction;
    context->started = 1;
    return conclude(context, enter(context));
}

/* Runs whole blocks, and keeps the chaining value that follows them. */
static bluedael_result run_blocks(bluedael_context *context, const uint8_t *in, uint8_t *out,
                                  size_t length) {
    /* The cell modules have CBC but no IV_OUT. Its chaining value is the last ciphertext. */
    const int is_cbc = context->mode == BLUEDAEL_CBC, decrypts = context->direction;
    if (!length) return BLUEDAEL_OK;
    TRY(enter(context));
    if (is_cbc && decrypts) move(context->chain, in + length - BLOCK, BLOCK);
    TRY(bluedael_update(&context->device, in, out, length));
    if (is_cbc && !decrypts) move(context->chain, out + length - BLOCK, BLOCK);
    if (context->mode <= BLUEDAEL_CBC) return BLUEDAEL_OK;
    return bluedael_get_iv(&context->device, context->chain);
}

/* ECB and CBC. */
static bluedael_result update_blocks(bluedael_context *context, const uint8_t *in, size_t length,
                                     uint8_t *out, size_t *written) {
    const size_t held = context->used, kept = (held + length) % BLOCK, sent = held + length - kept;
    uint8_t rest[BLOCK];
    context->used = (uint8_t)kept;
    if (!sent) {
        move(context->block + held, in, length);
        return BLUEDAEL_OK;
    }
    move(rest, in + length - kept, kept);
    /* The others go as one run, from `out` if they must be joined or would be overwritten. */
    if (held || overlap_in_part(in, out, length)) {
        move(out + held, in, sent - held);
        move(out, context->block, held);
        in = out;
    }
    move(context->block, rest, kept);
    bluedael_priv_wipe(rest, kept);
    *written = sent;
    return run_blocks(context, in, out, sent);
}

/* Spends what is left of a block of keystream on up to `length` bytes, and counts them. */
static size_t spend(bluedael_context *context, const uint8_t *in, uint8_t *out, size_t length) {
    size_t done = 0;
    for (; done < length && context->used < BLOCK; done++, context->used++) {
        const uint8_t given = in[done], made = given ^ context->block[context->used];
        out[done] = made;
        if (context->mode == BLUEDAEL_CFB) {
            context->chain[context->used] = context->direction == BLUEDAEL_ENCRYPT ? made : given;
        }
    }
    context->used %= BLOCK;
    return done;
}

/* CFB, OFB and CTR. */
static bluedael_result update_stream(bluedael_context *context, const uint8_t *in, size_t length,
                                     uint8_t *out, size_t *written) {
    if (overlap_in_part(in, out, length)) {
        move(out, in, length);
        in = out;
    }
    *written = length;
    size_t done = context->used ? spend(context, in, out, length) : 0;
    const size_t whole = (length - done) / BLOCK * BLOCK;
    TRY(run_blocks(context, in + done, out + done, whole));
    done += whole;
    if (done == length) return BLUEDAEL_OK;

    /* The result of a zero block is the keystream. */
    bluedael_priv_wipe(context->block, BLOCK);
    TRY(run_blocks(context, context->block, context->block, BLOCK));
    /* In CFB the hardware has now chained from that block, and not from the real one. */
    if (context->mode == BLUEDAEL_CFB) context->turn = 0;
    (void)spend(context, in + done, out + done, length - done);
    return BLUEDAEL_OK;
}

bluedael_result bluedael_context_update(bluedael_context *context, const uint8_t *in, size_t length,
                                        uint8_t *out, size_t *written) {
    if (written) *written = 0;
    if (!context->started) return BLUEDAEL_NO_MESSAGE;
    if (is_busy(&context->device)) return BLUEDAEL_BUSY;
    if (!written || (length && !(in && out))) return conclude(context, BLUEDAEL_INVALID);
    if (!length) return BLUEDAEL_OK;
    const bluedael_result result = context->mode <= BLUEDAEL_CBC
                                       ? update_blocks(context, in, length, out, written)
                                       : update_stream(context, in, length, out, written);
    if (result != BLUEDAEL_OK) {
        bluedael_priv_wipe(out, *written);
        *written = 0;
    }
    return conclude(context, result);
}
