// Ties the suite's registers and key slots to `pins.core.regs`, and its engine's key to theirs.
module suite_control_ties;
  import suite_terms::*;

  wire settings how = pins.core.regs.how;
  wire slot = pins.core.regs.slot;

  claim same_control (dut.control == {how, slot, pins.core.regs.swap, pins.core.regs.chained, pins.core.regs.key_len});
  claim same_interrupts ({dut.irqEnable, dut.irqStatus} == {pins.core.regs.irq_enable, pins.core.regs.irq_status});
  claim same_outcome (dut.outcome == pins.core.regs.outcome);
  claim same_flags ({dut.ivValid, dut.paused, dut.words_what, dut.words_counted}
                    == {pins.core.regs.iv_valid, pins.core.regs.paused, pins.core.regs.open, pins.core.regs.count});
  claim same_locks ({dut.slots_locks_1, dut.slots_locks_0, dut.demands}
                    == {pins.core.regs.locks, pins.core.regs.no_sideload, pins.core.regs.privileged, pins.core.regs.secure});

  wire [1:0][3:0] labels = {dut.slots_labels_1, dut.slots_labels_0};

  // In the cycle after a reset the wide registers still hold anything, and count as zero.
  claim reset_leaves_nothing (dut.afterReset -> labels == 0 && !pins.core.regs.under_way && !pins.core.messages.pending
                                                && !dut.sequencer_hashKeyMade);
  wire [1:0][255:0] keys = dut.afterReset ? '0 : {dut.slots_keys_1, dut.slots_keys_0};
  for (genvar i = 0; i < 2; i++) begin : key
    claim same_slot ({labels[i][3:2], keys[i], labels[i][1:0]} == pins.core.regs.slots[i]);
    claim engine_has_it (dut.sequencer_loaded[i] -> labels[i][1] && dut.engine.model.has_key
                                                    && dut.engine.model.told.loaded == {2'b0, labels[i][3:2], keys[i]});
  end

  logic was_wiped;
  always_ff @(posedge top.clk) was_wiped <= pins.core.regs.clear;
  claim zeroize_reaches_engine (pins.core.regs.clear == dut.engine.model.clear);
  claim zeroize_clears_secrets (was_wiped && !dut.afterReset -> {dut.sequencer_entry, dut.path_addend, dut.path_hashKey} == 0);
  claim hash_key_leaves_with_its_key (!dut.sequencer_hashKeyMade && !dut.afterReset -> dut.path_hashKey == 0);
endmodule
