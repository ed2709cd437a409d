// Decrypts four packets back to back with the real core: a good one, one with a changed
// ciphertext, one with a changed tag, and the good one again. Only two may come out.
// The ciphertext and the tag are those of pyca/cryptography's AESGCM.
module verified_gcm_tb;
    localparam [127:0] KEY = 128'h000102030405060708090a0b0c0d0e0f;
    localparam [95:0] IV = 96'h101112131415161718191a1b;
    localparam [127:0] ASSOCIATED = "Seen, not secret", PLAINTEXT = "Held till proved";
    localparam [127:0] CIPHERTEXT = 128'h8c4b6fcb2f3bdf837bfd2d87a8518e5a;
    localparam [127:0] TAG = 128'h21a84ba23bdda6038750975653782937;

    reg clk = 0, rst_n = 0;
    always #5 clk = !clk;
    always @(posedge clk) rst_n <= 1;

    // A literal's first byte is its most significant, and a beat's is its least.
    function [127:0] lanes(input [127:0] block);
        integer i;
        for (i = 0; i < 16; i = i + 1) lanes[8*i+:8] = block[127-8*i-:8];
    endfunction

    // The packet's beat at `place`, as {kind, tlast, tdata}.
    function [130:0] beat(input [1:0] place, input [127:0] text, input [127:0] tag);
        case (place)
            0: beat = {2'd2, 1'b0, lanes({IV, 8'h01, 24'd0})};
            1: beat = {2'd1, 1'b0, lanes(ASSOCIATED)};
            2: beat = {2'd0, 1'b0, lanes(text)};
            3: beat = {2'd3, 1'b1, lanes(tag)};
        endcase
    endfunction

    integer sent = 0, received = 0, drops = 0;
    reg keyed = 0;
    wire key_ready, in_ready, out_valid, dropped;
    wire in_valid = keyed && sent < 16;
    wire [130:0] in = beat(sent[1:0], CIPHERTEXT ^ (sent / 4 == 1), TAG ^ (sent / 4 == 2));
    wire [131:0] out;
    wire [15:0] out_keep;

    verified_gcm #(.MAX_BEATS(4)) dut (
        .aclk(clk), .aresetn(rst_n), .zeroize(1'b0), .dropped(dropped),
        .key_valid(rst_n && !keyed), .key_ready(key_ready), .key_len(2'd0), .key_data({KEY, 128'd0}),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(in[127:0]),
        .s_axis_tkeep(16'hffff), .s_axis_tlast(in[128]), .s_axis_tuser(in[130:129]),
        .m_axis_tvalid(out_valid), .m_axis_tready(1'b1), .m_axis_tdata(out[127:0]),
        .m_axis_tkeep(out_keep), .m_axis_tlast(out[128]), .m_axis_tuser(out[131:129])
    );

    always @(posedge clk) if (rst_n) begin
        if (key_ready) keyed <= 1;
        if (in_valid && in_ready) sent <= sent + 1;
        if (in_valid && !in_ready && sent > 0) $fatal(1, "FAIL: it fell below line rate");
        if (dropped) drops <= drops + 1;
        if (out_valid) begin
            if ({out_keep, out} !== {16'hffff, 1'b0, beat(received[1:0], PLAINTEXT, 0)})
                $fatal(1, "FAIL: beat %0d is wrong", received);
            received <= received + 1;
        end
        if (received == 8 || $time > 3000) begin
            $display("%0d packets came out, and %0d were dropped", received / 4, drops);
            if (received !== 8 || drops !== 2) $fatal(1, "FAIL");
            $finish;
        end
    end
endmodule
