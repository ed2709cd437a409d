// A run of a GCM stream, and what each property of checkers/gcm_stream.sv speaks of. Packets of five beats
// go back to back, every second one to be decrypted, so its tag is wrong. Later the sink stalls.
module gcm_stream_run (
  output logic aresetn, zeroize, key_valid,
  output logic [1:0] key_len,
  output logic [255:0] key_data,
  output logic s_axis_tvalid, s_axis_tlast, m_axis_tready,
  output logic [127:0] s_axis_tdata,
  output logic [15:0] s_axis_tkeep,
  output logic [1:0] s_axis_tuser
);
  import packets::*;

  wire luck;
  wire [127:0] data;
  dice #(1, 0, 1) for_timing (luck);
  dice #(128, 0, 2) for_data (data);

  logic [15:0] cycle = 0;
  logic [2:0] place = 0;
  logic decrypt = 0;
  always_ff @(posedge top.clk) begin
    cycle <= cycle + 1;
    if (s_axis_tvalid && dut.s_axis_tready) {place, decrypt} <= {s_axis_tlast ? 3'd0 : place + 3'd1, decrypt ^ s_axis_tlast};
  end

  assign {aresetn, zeroize, key_valid} = {top.live, 1'b0, cycle == 40};
  assign {key_len, key_data} = bench.pins.key;
  assign {s_axis_tvalid, s_axis_tlast, s_axis_tkeep} = {top.live, place == 4, place == 3 ? 16'h007f : 16'hffff};
  assign s_axis_tuser = place == 0 ? HEADER : place == 1 ? ASSOCIATED : place == 4 ? TAG : TEXT;
  assign s_axis_tdata = place == 0 ? {31'b0, decrypt, data[95:0]} : data;
  assign m_axis_tready = cycle < 150 || luck;

  wire result shown = bench.pins.shown;
  witness handshake_holds_output (bench.pins.results.stalled);
  witness handshake_starts_idle (bench.pins.results.was_reset);
  witness handshake_needs_key (bench.pins.in_force.size == 3);
  witness quiet_output (!dut.m_axis_tvalid && bench.pins.finished);
  witness order_keeps_its_place (dut.s_axis_tready && bench.pins.occupied != 0);
  witness order_is_one_for_one (bench.pins.owed_count == 2);
  witness function_asks_the_cipher (bench.pins.oldest.valid && bench.pins.oldest.is_key);
  witness function_asks_the_multiplier (bench.pins.steps && bench.pins.made.hashes);
  witness function_is_gcm (shown.frame.last && shown.data != 0);
  witness verdict_is_right (shown.rejected);
  witness progress_needs_no_input (!bench.pins.was_stalled && bench.pins.finished);
  witness progress_key_is_taken (dut.key_ready);
  witness progress_key_is_ready (bench.pins.idle == bench.pins.KEY_CYCLES);
  witness rate_is_a_beat_a_cycle (bench.pins.settled && !bench.pins.counts.open && !bench.pins.was_stalled);
endmodule
