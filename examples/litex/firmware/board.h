/* The little that the firmware needs of the SoC: a console, a clock, caches and interrupts. */
#ifndef BOARD_H
#define BOARD_H

#include "bluedael.h"
#include "generated/csr.h"
#include "generated/mem.h"
#include "generated/soc.h"

#define CSR(name) (*(volatile uint32_t *)CSR_##name##_ADDR)

/* One for each peripheral, written as a program for the first release would. */
extern const bluedael_bus round_bus, suite_bus, cell_bus;

void print(const char *text);
void print_number(uint32_t number);
void finish(const char *verdict);
void fail(const char *file, uint32_t line, uint32_t found);

#define EXPECT(call, wanted)                                          \
    do {                                                              \
        const uint32_t found_ = (call);                               \
        if (found_ != (uint32_t)(wanted)) fail(__FILE__, __LINE__, found_); \
    } while (0)
#define MUST(call) EXPECT(call, BLUEDAEL_OK)
#define CHECK(condition) EXPECT(!!(condition), 1)

int same(const void *one, const void *other, size_t length);
void *memcpy(void *to, const void *from, size_t length);
void *memset(void *to, int value, size_t length);

/* VexRiscv's data cache writes through, so after DMA it needs only to forget. */
static inline void forget_data_cache(void) { __asm__ __volatile__(".word 0x500f" ::: "memory"); }

/* Unmasks the interrupts that have a bit in `lines`, and masks the rest. */
void handle_interrupts(uint32_t lines, void (*handler)(void));

#endif
