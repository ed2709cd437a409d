/* Checks the driver on each peripheral of the SoC, and then times it. */
#include "cases.h"

static void check_peripheral(bluedael_device *aes, const bluedael_bus *bus, const char *name) {
    MUST(bluedael_init(aes, bus));
    print(name);
    print(": ");
    print_number(check_modes(aes));
    print(" whole messages and ");
    print_number(check_splits(aes));
    print(" in parts are right\n");
    check_sharing(aes);
    check_attaching(aes);
}

void main(void) {
    bluedael_device round, suite, cell;
    check_peripheral(&round, &round_bus, "aes_round_apb");
    check_peripheral(&suite, &suite_bus, "aes_suite_apb");
    check_peripheral(&cell, &cell_bus, "aes128_cell4_apb");
    check_interrupts(&round, ROUND_INTERRUPT);
    check_interrupts(&suite, SUITE_INTERRUPT);
    check_dma(&suite);
    print("Sharing, attaching, interrupts and DMA work\n");
    print_speeds(&round, &suite);

    /* VexRiscv ignores bus errors, so the SoC counts them. Only a zeroize may cause any. */
    EXPECT(CSR(BENCH_REFUSALS), 0);
    check_zeroize(&round);
    check_zeroize(&suite);
    CHECK(CSR(BENCH_REFUSALS) > 0);
    finish("PASS\n");
}
