// Constant time and Zeroize compare two copies of a core, `a` and `b`. The catalogue's interface
// says which ports are secret. What depends on the cycle is in secrets/<interface>.sv, as:
//
//   PORT_is_secret        in this cycle, an input may differ, or an output need not be equal
//   wipe                  a zeroize takes place on this edge, by pin or by command
//   REGISTER_is_held      the bus forbids wiping this register yet
//   REGISTER_public_bits  a mask of the bits that hold no secret, in a register that has both kinds

// An input of copy b: copy a's, or while `may_differ`, anything.
module other_input #(int WIDTH = 1) (
  input  logic may_differ,
  input  logic [WIDTH-1:0] of_a,
  output logic [WIDTH-1:0] of_b
);
  logic [WIDTH-1:0] anything;
  free #(WIDTH) choice (anything);
  assign of_b = may_differ ? anything : of_a;
endmodule

// The outputs of a unit in both copies. They are anything, but equal once the unit's registers and
// its inputs agree. The unit's own proof shows that its registers do after LEVELS moves on equal inputs.
module twin_units #(int WIDTH = 1, int LEVELS = 0) (
  input  logic same_inputs, move,
  output logic flushed,
  output logic [WIDTH-1:0] of_a, of_b
);
  if (LEVELS > 0) begin : registered
    logic [LEVELS-1:0] moves = '0;
    always_ff @(posedge top.clk) if (move) moves <= same_inputs ? LEVELS'({moves, 1'b1}) : '0;
    assign flushed = &moves;
  end else begin : combinational
    assign flushed = 1;
  end
  free #(WIDTH) choice (of_a);
  other_input #(WIDTH) other (!(same_inputs && flushed), of_a, of_b);
endmodule
