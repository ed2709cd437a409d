// A value that the solver picks: anew in each cycle, or once if CONSTANT.
module free #(int WIDTH = 1, bit CONSTANT = 0) (output logic [WIDTH-1:0] value);
  if (CONSTANT) begin : once
    any_const #(WIDTH) choice (value);
  end else begin : anew
    any_seq #(WIDTH) choice (value);
  end
endmodule

// A job's script turns these into Yosys's $anyconst and $anyseq, which read_slang cannot name.
(* blackbox *) module any_const #(parameter WIDTH = 1) (output [WIDTH-1:0] Y); endmodule
(* blackbox *) module any_seq #(parameter WIDTH = 1) (output [WIDTH-1:0] Y); endmodule
