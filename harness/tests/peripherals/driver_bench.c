/* Makes the driver's calls, and its bus, into lines of text for driver.rs. Every line in either
 * direction is a word, two numbers, and bytes in hex after an "x". */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bluedael.h"

typedef struct {
    char word[32];
    unsigned first, second;
    uint8_t *bytes; /* exactly as long as the data, so that the sanitizer sees any overrun */
    size_t length;
} line;

static void say(const char *word, unsigned first, unsigned second, const uint8_t *bytes, size_t length) {
    printf("%s %u %u x", word, first, second);
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
    printf("\n");
    fflush(stdout);
}

static line hear(void) {
    static char hex[8192];
    line heard;
    if (scanf("%31s %u %u %8191s", heard.word, &heard.first, &heard.second, hex) != 4) exit(0);
    heard.length = strlen(hex) / 2;
    heard.bytes = heard.length ? malloc(heard.length) : NULL;
    for (size_t i = 0; i < heard.length; i++) sscanf(hex + 1 + 2 * i, "%2hhx", &heard.bytes[i]);
    return heard;
}

static bluedael_result bus_read(void *context, uint32_t offset, uint32_t *value) {
    say(context, offset, 0, NULL, 0);
    const line reply = hear();
    *value = reply.second;
    return (bluedael_result)reply.first;
}

static bluedael_result bus_write(void *context, uint32_t offset, uint32_t value) {
    (void)context;
    say("write", offset, value, NULL, 0);
    return (bluedael_result)hear().first;
}

static bluedael_result bus_stream(void *context, const uint8_t *in, uint8_t *out, size_t length) {
    (void)context;
    say("stream", 0, 0, in, length);
    const line reply = hear();
    if (reply.length) memcpy(out, reply.bytes, reply.length);
    free(reply.bytes);
    return (bluedael_result)reply.first;
}

static bluedael_bus bus = {bus_read, bus_write, bus_stream, "read", 0};
static bluedael_device devices[2], *device = devices;

#define IS(name) (strcmp(call->word, name) == 0)

/* Without SUITE, this is a program that knows only bluedael.h and links with only bluedael.c. */
#ifdef SUITE
#include "driver/sharing_calls.c"
#include "driver/suite_calls.c"
#endif

/* What a call gives back is left in its `second` and its bytes. */
static bluedael_result run(line *call) {
    if (IS("init")) {
        bus.poll_limit = call->first;
        return bluedael_init(device, &bus);
    }
    if (IS("use")) return device = &devices[call->first], BLUEDAEL_OK;
    if (IS("self_test")) return bluedael_self_test(device);
    if (IS("set_key")) return bluedael_set_key(device, call->bytes, call->length);
    if (IS("sideload_key")) return bluedael_sideload_key(device);
    if (IS("start")) return bluedael_start(device, call->first, call->second, call->bytes);
    if (IS("update")) return bluedael_update(device, call->bytes, call->bytes, call->length);
    if (IS("get_iv")) return bluedael_get_iv(device, call->bytes);
    if (IS("zeroize")) return bluedael_zeroize(device);
    if (IS("enable_events")) return bluedael_enable_events(device, call->first);
    if (IS("take_events")) return bluedael_take_events(device, &call->second);
    if (IS("mmio_read")) return bluedael_mmio_read(call->bytes, call->first, &call->second);
    if (IS("mmio_write")) return bluedael_mmio_write(call->bytes, call->first, call->second);
#ifdef SUITE
    return run_suite(call);
#else
    abort();
#endif
}

int main(void) {
    alarm(600);
    for (;;) {
        line call = hear();
        const bluedael_result result = run(&call);
        say("result", result, call.second, call.bytes, call.length);
        free(call.bytes);
    }
}
