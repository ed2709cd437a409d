// Ties a GCM stream's key, counter and escort, and its engine's model, to the checker's queue.
module gcm_stream_glue #(int LATENCY_128, int LATENCY_192, int LATENCY, int WIPE_STEPS, int KEY_STEPS);
  localparam logic [1:0] WIPING = 0, ABSENT = 1, EXPANDING = 2, READY = 3;
  wire [1:0] status = dut.engine.model.readiness.status;
  wire [7:0] done = dut.engine.model.readiness.done;
  wire has_key = status == EXPANDING || status == READY;
  wire [2:0] loaded = {dut.engine.model.size, dut.engine.model.key_match};

  // ---- Keys
  claim steps_are_counted (done < (status == WIPING ? WIPE_STEPS : status == EXPANDING ? KEY_STEPS : 1));
  claim wipe_is_timed (bench.pins.wiping == (status == WIPING ? 8'(WIPE_STEPS) - done : 8'd0));
  claim key_is_aside (dut.keyWaits -> status != WIPING
                      && bench.pins.latest == {dut.asideSize, {dut.asideSize, dut.aside} == dut.engine.model.key});
  claim key_is_loaded (!dut.keyWaits -> (has_key ? bench.pins.latest == loaded : bench.pins.latest.size == 3));
  claim key_is_sized (has_key -> dut.keySize == dut.engine.model.size && dut.keySize != 3);
  claim packet_keeps_its_key (bench.pins.counts.open -> status == READY && bench.pins.of_packet == loaded);
  claim settled_is_ready (bench.pins.settled -> status == READY && !dut.keyWaits);
  claim idle_is_the_steps (bench.pins.idle <= (dut.keyWaits || !has_key ? 0 : status == READY ? KEY_STEPS + 1 : done + 1)
                           && (bench.pins.idle != 0 -> bench.pins.occupied == 0 && !bench.pins.counts.open));

  // ---- The counter
  claim between_packets (dut.counters_between == !bench.pins.counts.open);
  claim counts_the_text (bench.pins.counts.open -> dut.counters_iv == bench.pins.counts.iv
                         && dut.counters_counter == bench.pins.counts.text_beats + 32'd2);

  // ---- The levels
  wire [127:0] data[LATENCY];
  wire [18:0] frame[LATENCY];
  `GATHER(data, 0, LATENCY, escort_data_, )
  `GATHER(frame, 0, LATENCY, escort_frame_, )

  claim same_places (dut.engine.model.occupied == bench.pins.occupied);
  for (genvar k = 0; k < LATENCY; k++) begin : level
    wire passed_over = dut.keySize == 0 && k < LATENCY - LATENCY_128 || dut.keySize == 1 && k < LATENCY - LATENCY_192;
    claim holds_the_beat (bench.pins.occupied[k] -> {data[k], frame[k]} == bench.pins.waiting[k].given
                          && dut.engine.model.blocks[k] == bench.pins.waiting[k].question
                          && dut.engine.model.under_key[k] == bench.pins.waiting[k].is_key);
    claim is_in_use (bench.pins.occupied[k] -> status != WIPING && done == 0 && !(status == READY && passed_over));
  end
endmodule
