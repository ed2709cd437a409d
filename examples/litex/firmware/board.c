#include "board.h"

#define MAPPED(base) {bluedael_mmio_read, bluedael_mmio_write, NULL, (void *)base, 100}

const bluedael_bus round_bus = MAPPED(ROUND_BASE);
const bluedael_bus suite_bus = MAPPED(SUITE_BASE);
const bluedael_bus cell_bus = MAPPED(CELL_BASE);

void print(const char *text) {
    for (; *text; text++) {
        while (CSR(UART_TXFULL)) continue;
        CSR(UART_RXTX) = (uint8_t)*text;
    }
}

void print_number(uint32_t number) {
    const char digit[] = {(char)('0' + number % 10), 0};
    if (number >= 10) print_number(number / 10);
    print(digit);
}

void finish(const char *verdict) {
    print(verdict);
    while (!CSR(UART_TXEMPTY)) continue;
    for (;;) CSR(BENCH_FINISH) = 1;
}

void fail(const char *file, uint32_t line, uint32_t found) {
    print(file);
    print(":");
    print_number(line);
    print(": found ");
    print_number(found);
    finish("\nFAIL\n");
}

typedef uint32_t __attribute__((may_alias)) word;

/* How many of the bytes can be handled as words, which simulates several times sooner. */
static size_t in_words(const void *one, const void *other, size_t length) {
    return ((uintptr_t)one | (uintptr_t)other) % 4 ? 0 : length / 4 * 4;
}

int same(const void *one, const void *other, size_t length) {
    const uint8_t *a = one, *b = other;
    size_t i = 0;
    while (i < in_words(a, b, length) && *(const word *)(a + i) == *(const word *)(b + i)) i += 4;
    for (; i < length; i++) {
        if (a[i] != b[i]) return 0;
    }
    return 1;
}

void *memcpy(void *to, const void *from, size_t length) {
    const size_t whole = in_words(to, from, length);
    for (size_t i = 0; i < whole / 4; i++) ((volatile word *)to)[i] = ((const word *)from)[i];
    for (size_t i = whole; i < length; i++) {
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

void *memset(void *to, int value, size_t length) {
    for (size_t i = 0; i < length; i++) ((volatile uint8_t *)to)[i] = (uint8_t)value;
    return to;
}

static void (*volatile current_handler)(void);

void handle_interrupts(uint32_t lines, void (*handler)(void)) {
    enum { VEXRISCV_IRQ_MASK = 0xbc0, MIE_EXTERNAL = 0x800, MSTATUS_MIE = 0x8 };
    if (handler) current_handler = handler;
    __asm__ __volatile__("csrw %0, %1; csrs mie, %2; csrs mstatus, %3" ::"i"(VEXRISCV_IRQ_MASK),
                         "r"(lines), "r"(MIE_EXTERNAL), "r"(MSTATUS_MIE)
                         : "memory");
}

/* An exception, such as a misaligned access, fails the run. */
__attribute__((interrupt)) void trap(void) {
    int32_t cause;
    __asm__ __volatile__("csrr %0, mcause" : "=r"(cause));
    if (cause >= 0) fail(__FILE__, __LINE__, (uint32_t)cause);
    current_handler();
}
