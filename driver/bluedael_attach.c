/* Taking over a running peripheral, with its keys. */
#define BLUEDAEL_INTERNAL
#include "bluedael.h"

/* More words than any peripheral can owe. */
enum { MOST_WORDS_OWED = 16 };

/* Discards the results that are owed, until STATUS has the bit `quiet`. */
static bluedael_result drain(const bluedael_device *device, uint32_t quiet) {
    for (uint32_t polls = 0, words = 0; polls < device->bus->poll_limit;) {
        uint32_t status, word;
        TRY(get(device, AT(STATUS), &status));
        if (status & quiet) return BLUEDAEL_OK;
        if (GET(status, STATUS, OUT_VALID) && words++ < MOST_WORDS_OWED) {
            TRY(get(device, AT(DATA_OUT), &word));
        } else {
            polls++;
        }
    }
    return BLUEDAEL_BUSY;
}

static bluedael_result drop_message(const bluedael_device *device) {
    if (!is_suite(device)) return drain(device, MASK(STATUS, IDLE));
    TRY(put(device, AT(COMMAND), MASK(COMMAND, SUSPEND)));
    const bluedael_result result = drain(device, MASK(STATUS, SUSPENDED));
    TRY(put(device, AT(COMMAND),
            result == BLUEDAEL_OK ? MASK(COMMAND, ABORT) : MASK(COMMAND, RESUME)));
    return result;
}

bluedael_result bluedael_attach(bluedael_device *device, const bluedael_bus *bus,
                                bluedael_transfer transfer, unsigned keys) {
    TRY(bluedael_priv_identify(device, bus, transfer));
    const unsigned slots = is_suite(device) ? 3 : 1;
    if (keys & ~slots) return BLUEDAEL_UNSUPPORTED;
    if (device->ledger && device->ledger->failed) return BLUEDAEL_SELF_TEST;
    if (is_busy(device)) return BLUEDAEL_BUSY;
    take_turn(device);
    TRY(drop_message(device));
    device->stale = (uint8_t)(slots & ~keys);
    device->slot = keys == BLUEDAEL_KEY_IN_SLOT(1);
    device->tested = device->partly_tested = 1;
    return BLUEDAEL_OK;
}
