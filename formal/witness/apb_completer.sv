// An APB completer that waits, refuses and answers at random, and what checkers/apb_requester.sv speaks of.
module apb_random_completer (output logic pready, pslverr, output logic [31:0] prdata);
  dice #(2, 0, 1) manner ({pready, pslverr});
  dice #(32, 0, 2) answer (prdata);

  witness apb_access_follows_setup (bench.pins.done);
  witness apb_request_is_steady (bench.pins.waits && dut.pwdata != 0);
  witness apb_read_has_no_strobes (dut.psel && !dut.pwrite);
  witness apb_is_quiet_between_transfers (!dut.psel);
endmodule
