// Puts its checker and its glue on a GCM stream. The parameters are its engine's.
module gcm_stream_bench #(int LATENCY_128 = 1, int LATENCY_192 = 1, int LATENCY = 1, int WIPE_STEPS = 1, int KEY_STEPS = 1);
  gcm_stream_checker #(LATENCY_128, LATENCY_192, LATENCY, WIPE_STEPS, KEY_STEPS + 1) pins (
    .key(dut.engine.model.key), .answers(dut.engine.out_valid), .answers_for_key(dut.engine.model.under_key[LATENCY-1]),
    .asked(dut.engine.model.blocks[LATENCY-1]), .cipher(dut.engine.out_data),
    .factor(dut.sealer_multiplier.x), .subkey(dut.sealer_multiplier.h), .product(dut.sealer_multiplier.y));
  gcm_stream_glue #(LATENCY_128, LATENCY_192, LATENCY, WIPE_STEPS, KEY_STEPS) glue ();
  sealer_glue sealer ();
endmodule
