// Runs BluesimBench under Bluesim's kernel. Standard input is a socket that brings a cycle's input
// words and takes its output words; closing it ends the run. The one argument names a VCD file.
#include <unistd.h>

#include <cstdlib>

#include "bluesim_kernel_api.h"

extern "C" void* new_MODEL_mkBluesimBench();

static tSimStateHdl simulation;

template <typename Transfer, typename Byte>
static bool whole(Transfer transfer, Byte* bytes, ssize_t length) {
    for (ssize_t done = 0; length > 0; bytes += done, length -= done) {
        if ((done = transfer(STDIN_FILENO, bytes, length)) <= 0) return false;
    }
    return true;
}

extern "C" void bench_exchange(unsigned int* inputs, unsigned int* outputs) {
    // The very first cycle has had no inputs, so nobody waits for its outputs.
    static bool awaited = false;
    const bool sent = !awaited || whole(write, reinterpret_cast<const char*>(outputs), 4 * OUTPUT_WORDS);
    awaited = true;
    if (!sent || !whole(read, reinterpret_cast<char*>(inputs), 4 * INPUT_WORDS)) {
        bk_finish_now(simulation, 0);
    }
}

int main(int argc, char** argv) {
    simulation = bk_init(new_MODEL_mkBluesimBench(), 1);
    if (argc > 1) {
        if (bk_set_VCD_file(simulation, argv[1]) != BK_SUCCESS) return EXIT_FAILURE;
        bk_enable_VCD_dumping(simulation);
    }
    bk_advance(simulation, 0);
    bk_shutdown(simulation);
}
