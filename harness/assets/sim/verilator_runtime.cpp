// Verilator's run-time library, compiled once for all cores. Whatever would end the process throws
// instead, for verilator_model.cpp to report.
#define VL_USER_FATAL
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_PRINTF(...) std::fprintf(stderr, __VA_ARGS__)

#include <cstdio>
#include <stdexcept>

#include "verilated.cpp"
#include "verilated_threads.cpp"
#if VM_TRACE
#include "verilated_vcd_c.cpp"
#endif

void vl_fatal(const char* file, int line, const char*, const char* message) {
    const std::string place = file && *file ? std::string{file} + ":" + std::to_string(line) + ": " : "";
    throw std::runtime_error{place + message};
}

void vl_finish(const char* file, int line, const char* scope) {
    vl_fatal(file, line, scope, "the Verilog called $finish");
}

void vl_stop(const char* file, int line, const char* scope) {
    vl_fatal(file, line, scope, "the Verilog called $stop or $fatal");
}
