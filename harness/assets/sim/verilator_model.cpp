// The C interface of a Verilated bench, which harness/src/sim/verilator.rs loads. A function that
// fails returns its message; one that succeeds returns null.
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include "Vbench.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

struct Model {
    VerilatedContext context;
    std::unique_ptr<Vbench> bench;
    std::string error;
#if VM_TRACE
    std::unique_ptr<VerilatedVcdC> waves;
#endif

    void drive_clock(bool level) {
        bench->clock = level;
        bench->eval();
#if VM_TRACE
        context.timeInc(5);
        waves->dump(context.time());
#endif
    }

    template <typename Action>
    const char* attempt(Action action) {
        try {
            action();
            return nullptr;
        } catch (const std::exception& thrown) {
            error = thrown.what();
            return error.c_str();
        }
    }
};

EXPORT Model* model_new() { return new Model; }

EXPORT const char* model_start(Model* model, const char* vcd) {
    return model->attempt([&] {
        Verilated::threadContextp(&model->context);
        model->context.threads(1);
        // Registers power up with junk, the same junk in every run.
        model->context.randReset(2);
        model->context.randSeed(1);
        model->bench.reset(new Vbench{&model->context, ""});
#if VM_TRACE
        model->context.traceEverOn(true);
        model->waves.reset(new VerilatedVcdC);
        model->bench->trace(model->waves.get(), 99);
        model->waves->open(vcd);
#endif
        model->drive_clock(false);
    });
}

EXPORT const char* model_cycle(Model* model, uint32_t* frame) {
    return model->attempt([&] {
        std::memcpy(&model->bench->inputs, frame, 4 * INPUT_WORDS);
        model->drive_clock(true);
        std::memcpy(frame + INPUT_WORDS, &model->bench->outputs, 4 * OUTPUT_WORDS);
        model->drive_clock(false);
    });
}

EXPORT void model_delete(Model* model) {
    Verilated::threadContextp(&model->context);
#if VM_TRACE
    // The edge that ends the last cycle belongs in the waveform too.
    if (model->error.empty()) {
        model->attempt([&] {
            model->drive_clock(true);
            model->waves->close();
        });
    }
    if (!model->error.empty()) {
        model->attempt([&] { model->waves->flush(); });
        model->waves.release();  // Its destructor would write, and so might throw again.
    }
#endif
    delete model;
}
