// What each property of checkers/modes.sv and checkers/registers.sv speaks of.
module modes_witnesses;
  witness function_is_sp800_38a (bench.pins.modes.presented && bench.pins.modes.visible == '1 && bench.pins.modes.followed.keep != 0
                                 && bench.pins.modes.is_known(bench.pins.modes.followed_chain));
  witness function_keeps_framing (bench.pins.modes.presented);
  witness order_invents_nothing (bench.pins.modes.out_valid);
  witness order_counts_beats (bench.pins.modes.tracked);
  witness order_settings_wait (bench.pins.modes.iv_written);
  witness handshake_holds_output (bench.pins.modes.stalled);
  witness progress_result_comes (bench.pins.modes.silence != 0);

  witness settings_are_legal (bench.pins.regs.key_valid);
  witness words_are_counted (bench.pins.regs.count == 7);
  witness half_written_is_unused (bench.pins.regs.open == bench.pins.regs.KEY_WORDS);
  witness beats_have_a_key (bench.pins.regs.owed != 0);
  witness blocks_fit (bench.pins.regs.owed != 0);
  witness interrupt_follows_registers (dut.irq);
  witness counters_are_bounded (dut.engine.model.in_flight != 0);
endmodule
