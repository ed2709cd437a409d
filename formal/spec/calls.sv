// Calls of the S-box and of MixColumns. The specification and the units' models use these alone.
//
// With ABSTRACT defined, as in a core's proof, a call returns any value at all. The one thing
// known about it is that it is a function, which a glue file uses through lib/pairing.sv. A proof
// for every function holds for the real ones.
package facts;
  // "This argument gave this result." Only a call sets `made`, so a zero default says nothing.
  typedef struct packed {logic made, inverse; logic [7:0] x, y;} sub_fact;
  typedef struct packed {logic made, inverse; logic [31:0] x, y;} mix_fact;
endpackage

// CONSTANT says that the argument never changes, so that the result does not either.
module sub_call #(int BYTES = 16, bit CONSTANT = 0) (
  input  logic inverse,
  input  logic [0:BYTES-1][7:0] x,
  output logic [0:BYTES-1][7:0] y
);
  facts::sub_fact [0:BYTES-1] fact;
  for (genvar i = 0; i < BYTES; i++) assign fact[i] = {1'b1, inverse, x[i], y[i]};
  made_by_call #(facts::sub_fact, BYTES) own (fact);
`ifdef ABSTRACT
  free #(8 * BYTES, CONSTANT) result (y);
`else
  for (genvar i = 0; i < BYTES; i++) assign y[i] = inverse ? fips197::INVSBOX[x[i]] : fips197::SBOX[x[i]];
`endif
endmodule

module mix_call #(int COLUMNS = 4, bit CONSTANT = 0) (
  input  logic inverse,
  input  logic [0:COLUMNS-1][31:0] x,
  output logic [0:COLUMNS-1][31:0] y
);
  facts::mix_fact [0:COLUMNS-1] fact;
  for (genvar i = 0; i < COLUMNS; i++) assign fact[i] = {1'b1, inverse, x[i], y[i]};
  made_by_call #(facts::mix_fact, COLUMNS) own (fact);
`ifdef ABSTRACT
  free #(32 * COLUMNS, CONSTANT) result (y);
`else
  for (genvar i = 0; i < COLUMNS; i++)
    assign y[i] = inverse ? fips197::inv_mix_column(x[i]) : fips197::mix_column(x[i]);
`endif
endmodule
