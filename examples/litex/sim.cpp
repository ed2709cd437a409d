// Clocks the SoC and prints its serial port. The ROM is soc_rom.init, in the current folder.
#include <cstdio>

#include "Vsoc.h"

int main() {
    constexpr long cycle_limit = 30'000'000;
    Vsoc soc;
    soc.serial_source_ready = 1;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    for (long cycle = 0; cycle < cycle_limit; cycle++) {
        soc.sys_clk = 0;
        soc.eval();
        if (soc.finished) {
            std::printf("The firmware ran for %ld cycles.\n", cycle);
            return 0;
        }
        if (soc.serial_source_valid) std::putchar(soc.serial_source_data);
        soc.sys_clk = 1;
        soc.eval();
    }
    std::fprintf(stderr, "The firmware did not finish in %ld cycles.\n", cycle_limit);
    return 1;
}
