// A host that drives the pins and the clock. It encrypts and decrypts the two examples of FIPS-197,
// first as fast as it can, and then with random pauses.
module host_tb;
  reg clk = 0, rst_n = 0, in_valid = 0, is_key = 0, decrypt = 0, out_ready = 0, pausing = 0;
  reg [7:0] ui_in = 0;
  wire [7:0] uo_out, uio_out, uio_oe;
  wire in_ready = uio_out[4], out_valid = uio_out[5];

  tt_um_bluedael_aes dut (
    .ui_in(ui_in), .uo_out(uo_out), .uio_in({4'b0000, out_ready, decrypt, is_key, in_valid}),
    .uio_out(uio_out), .uio_oe(uio_oe), .ena(1'b1), .clk(clk), .rst_n(rst_n)
  );

  integer seed = 1, cycles = 0;
  reg sent, received;
  reg [7:0] result_byte;

  // One cycle, and what moved on its edge.
  task tick;
    begin
      #1 {sent, received, result_byte} = {in_valid && in_ready, out_valid && out_ready, uo_out};
      if (rst_n && (uio_oe !== 8'h30 || ^{uo_out, uio_out} === 1'bx)) $fatal(1, "FAIL: a pin is unknown or driven both ways");
      cycles = cycles + 1;
      if (cycles == 20000) $fatal(1, "FAIL: the design hangs");
      clk = 1;
      #1 clk = 0;
    end
  endtask

  task pause;
    if (pausing) repeat ($random(seed) & 7) tick;
  endtask

  task send(input key_byte, input [7:0] value);
    begin
      pause;
      {in_valid, is_key, ui_in} = {1'b1, key_byte, value};
      tick;
      while (!sent) tick;
      {in_valid, ui_in} = {1'b0, ~value};
    end
  endtask

  task run(input direction, input [127:0] key, input [127:0] block, input [127:0] expected);
    integer i;
    reg [127:0] result;
    begin
      decrypt = direction;
      for (i = 15; i >= 0; i = i - 1) begin
        send(1, key[8*i+:8]);
        send(0, block[8*i+:8]);
      end
      for (i = 15; i >= 0; i = i - 1) begin
        pause;
        out_ready = 1;
        tick;
        while (!received) tick;
        out_ready = 0;
        result[8*i+:8] = result_byte;
      end
      if (result !== expected) $fatal(1, "FAIL: %h, not %h", result, expected);
    end
  endtask

  task both_ways(input [127:0] key, input [127:0] plaintext, input [127:0] ciphertext);
    begin
      run(0, key, plaintext, ciphertext);
      run(1, key, ciphertext, plaintext);
    end
  endtask

  initial begin
    tick;
    rst_n = 1;
    repeat (2) begin
      both_ways(128'h2b7e151628aed2a6abf7158809cf4f3c, 128'h3243f6a8885a308d313198a2e0370734,
                128'h3925841d02dc09fbdc118597196a0b32);
      both_ways(128'h000102030405060708090a0b0c0d0e0f, 128'h00112233445566778899aabbccddeeff,
                128'h69c4e0d86a7b0430d8cdb78070b4c55a);
      pausing = 1;
    end
    $display("PASS");
    $finish;
  end
endmodule
