// What each property of checkers/axi_channel.sv and checkers/axi_lite.sv speaks of.
module axi_witnesses (input logic result_is_owed);
  witness handshake_holds_output (bench.pins.results.stalled);
  if (1) witness handshake_holds_output (bench.pins.lite.b.stalled);
  if (1) witness handshake_holds_output (bench.pins.lite.r.stalled);
  witness handshake_starts_idle (bench.pins.results.was_reset);
  witness quiet_output (!dut.m_axis_tvalid && result_is_owed);
  witness one_request_at_a_time (bench.pins.lite.may_write && bench.pins.lite.may_read);
  witness write_is_answered (dut.s_axil_bvalid && bench.pins.lite.write_error);
  witness read_is_answered (dut.s_axil_rvalid);
  witness progress_request_is_taken (bench.pins.lite.waited != 0);
  witness progress_is_fair (bench.pins.lite.write_passed || bench.pins.lite.read_passed);
endmodule
