// Sends a message through an encrypting end and a decrypting end, and checks it on the wire and on
// arrival. The ciphertext is what openssl enc -aes-128-ctr gives.
module link_tb;
    localparam LENGTH = 42;
    localparam [127:0] KEY = 128'h2b7e151628aed2a6abf7158809cf4f3c;
    localparam [127:0] COUNTER = 128'hf0f1f2f3f4f5f6f7f8f9fafbfcfdfeff;
    localparam [8*LENGTH-1:0] MESSAGE = "Proved at the pins, then sent down a wire.";
    localparam [8*LENGTH-1:0] CIPHERTEXT =
        336'hbcfeb005fd045cd186f2621d8fbed18d5858501c131b340d38d312b9887017c11d42e31958fe5e3ddb9a;

    reg clk = 0, rst_n = 0;
    always #5 clk = !clk;
    always @(posedge clk) rst_n <= 1;

    integer sent = 0, lane;
    reg [127:0] text_data;
    reg [15:0] text_keep;
    wire text_valid = rst_n && sent < LENGTH;
    wire text_ready, wire_valid, wire_ready, wire_last, got_valid, got_last;
    wire [127:0] wire_data, got_data;
    wire [15:0] wire_keep, got_keep;
    wire [1:0] failed;

    // A string's first byte is its most significant, and a beat's is its least.
    always @(sent or rst_n) begin
        for (lane = 0; lane < 16; lane = lane + 1) begin
            text_keep[lane] = sent + lane < LENGTH;
            text_data[8*lane+:8] = text_keep[lane] ? MESSAGE[8*(LENGTH-1-sent-lane)+:8] : 8'h00;
        end
    end

    link_end #(.DECRYPT(0)) sender (
        .clk(clk), .rst_n(rst_n), .key(KEY), .counter(COUNTER), .failed(failed[0]),
        .in_valid(text_valid), .in_ready(text_ready), .in_data(text_data), .in_keep(text_keep),
        .in_last(sent + 16 >= LENGTH),
        .out_valid(wire_valid), .out_ready(wire_ready), .out_data(wire_data), .out_keep(wire_keep),
        .out_last(wire_last)
    );

    link_end #(.DECRYPT(1)) receiver (
        .clk(clk), .rst_n(rst_n), .key(KEY), .counter(COUNTER), .failed(failed[1]),
        .in_valid(wire_valid), .in_ready(wire_ready), .in_data(wire_data), .in_keep(wire_keep),
        .in_last(wire_last),
        .out_valid(got_valid), .out_ready(1'b1), .out_data(got_data), .out_keep(got_keep),
        .out_last(got_last)
    );

    function [8*LENGTH-1:0] appended(input [8*LENGTH-1:0] bytes, input [127:0] data, input [15:0] keep);
        integer i;
        begin
            appended = bytes;
            for (i = 0; i < 16; i = i + 1)
                if (keep[i]) appended = {appended[8*LENGTH-9:0], data[8*i+:8]};
        end
    endfunction

    reg [8*LENGTH-1:0] on_wire = 0, received = 0;
    reg ended = 0;

    always @(posedge clk) if (rst_n) begin
        if (text_valid && text_ready) sent <= sent + 16;
        if (wire_valid && wire_ready) on_wire <= appended(on_wire, wire_data, wire_keep);
        if (got_valid) {received, ended} <= {appended(received, got_data, got_keep), got_last};
        if (ended || failed != 0 || $time > 10000) begin
            $display("on the wire: %h", on_wire);
            $display("received:    %s", received);
            if (on_wire !== CIPHERTEXT || received !== MESSAGE) $fatal(1, "FAIL");
            $display("PASS");
            $finish;
        end
    end
endmodule
