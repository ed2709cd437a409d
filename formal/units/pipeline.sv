// Models of the units of bsv/pipeline that are more than a layer of S-boxes.

// level[0] is x, and level[k] is x as it was k moves ago.
module moved #(int WIDTH = 128, int LEVELS = 1) (
  input  logic clk, en,
  input  logic [WIDTH-1:0] x,
  output wire [WIDTH-1:0] level[0:LEVELS]
);
  assign level[0] = x;
  for (genvar k = 1; k <= LEVELS; k++) begin : delay
    logic [WIDTH-1:0] held;
    always_ff @(posedge clk) if (en) held <= level[k-1];
    assign level[k] = held;
  end
endmodule

// Four words of AES-128's KeyExpansion from the four before them, whose first already has Rcon added.
module key_round #(int LEVELS = 1) (
  input  logic clk, en,
  input  logic [127:0] x,
  output logic [127:0] y
);
  wire [31:0] s;
  sub_call #(4) call (1'b0, x[31:0], s);

  wire [31:0] w0 = x[127:96] ^ {s[23:0], s[31:24]}, w1 = x[95:64] ^ w0, w2 = x[63:32] ^ w1, w3 = x[31:0] ^ w2;
  wire [127:0] level[0:LEVELS];
  moved #(128, LEVELS) registers (clk, en, {w0, w1, w2, w3}, level);
  assign y = level[LEVELS];
endmodule

// SubBytes, a register, and each byte's double beside it.
module merged_roms (
  input  logic clk, en,
  input  logic [127:0] x,
  output logic [255:0] y
);
  wire [127:0] s, level[0:1];
  sub_call call (1'b0, x, s);
  moved registers (clk, en, s, level);

  assign y[127:0] = level[1];
  for (genvar i = 0; i < 16; i++) assign y[128+8*i+:8] = fips197::xtimes(level[1][8*i+:8]);
endmodule

// MixColumns and AddRoundKey, if `doubled` is twice x. Whatever it is off by shows in two rows.
module merged_adder (
  input  logic [127:0] x, doubled, key,
  output logic [127:0] y
);
  wire [127:0] mixed;
  mix_call call (1'b0, x, mixed);

  wire [0:15][7:0] off, spread;
  for (genvar i = 0; i < 16; i++) begin : each_byte
    assign off[i] = doubled[127-8*i-:8] ^ fips197::xtimes(x[127-8*i-:8]);
    assign spread[i] = off[i] ^ off[i/4*4+(i+1)%4];
  end
  assign y = mixed ^ spread ^ key;
endmodule

// MixColumns, a register, and AddRoundKey.
module mixadd (
  input  logic clk, en,
  input  logic [127:0] x, key,
  output logic [127:0] y
);
  wire [127:0] mixed, level[0:1];
  mix_call call (1'b0, x, mixed);
  moved registers (clk, en, mixed, level);
  assign y = level[1] ^ key;
endmodule
