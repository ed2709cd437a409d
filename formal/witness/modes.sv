// What each property of checkers/modes.sv and checkers/registers.sv speaks of.
module modes_witnesses;
  witness function_is_sp800_38a (glue.pins.modes.presented && glue.pins.modes.visible == '1 && glue.pins.modes.followed.keep != 0
                                 && glue.pins.modes.is_known(glue.pins.modes.followed_chain));
  witness function_keeps_framing (glue.pins.modes.presented);
  witness order_invents_nothing (glue.pins.modes.out_valid);
  witness order_counts_beats (glue.pins.modes.tracked);
  witness order_settings_wait (glue.pins.modes.iv_written);
  witness handshake_holds_output (glue.pins.modes.stalled);
  witness progress_result_comes (glue.pins.modes.silence != 0);

  witness settings_are_legal (glue.pins.regs.key_valid);
  witness words_are_counted (glue.pins.regs.count == 7);
  witness half_written_is_unused (glue.pins.regs.open == glue.pins.regs.KEY_WORDS);
  witness beats_have_a_key (glue.pins.regs.owed != 0);
  witness blocks_fit (glue.pins.regs.owed != 0);
  witness interrupt_follows_registers (dut.irq);
  witness counters_are_bounded (dut.engine.model.in_flight != 0);
endmodule
