// A value that the solver picks: anew in each cycle, or once if CONSTANT.
module free #(int WIDTH = 1, bit CONSTANT = 0) (output logic [WIDTH-1:0] value);
  if (CONSTANT) begin : once
    \$anyconst #(.WIDTH(WIDTH)) choice (.Y(value));
  end else begin : anew
    \$anyseq #(.WIDTH(WIDTH)) choice (.Y(value));
  end
endmodule

(* blackbox *) module \$anyconst #(parameter WIDTH = 1) (output [WIDTH-1:0] Y); endmodule
(* blackbox *) module \$anyseq #(parameter WIDTH = 1) (output [WIDTH-1:0] Y); endmodule
