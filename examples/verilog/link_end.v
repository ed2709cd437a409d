// One end of an encrypted link, with no processor: aes_round_axi, and a sequencer that sets it up
// after reset. The key goes in by the sideload port, so it never crosses a bus.
module link_end #(
    parameter DECRYPT = 0
) (
    input  wire         clk,
    input  wire         rst_n,
    input  wire [127:0] key,
    input  wire [127:0] counter,    // the first counter block: never use one twice with a key
    output reg          failed,     // the peripheral refused a step of the set-up

    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,    // byte 0 in bits 7:0
    input  wire [ 15:0] in_keep,
    input  wire         in_last,

    output wire         out_valid,
    input  wire         out_ready,
    output wire [127:0] out_data,
    output wire [ 15:0] out_keep,
    output wire         out_last
);
    localparam [7:0] CTRL = 8'h08, COMMAND = 8'h10, IV = 8'h18;
    localparam [31:0] MODE_CTR = 32'h4, DIRECTION = DECRYPT ? 32'h10 : 32'h0, SIDELOAD = 32'h2;
    localparam [2:0] STEPS = 6;

    reg [ 2:0] step;
    reg [ 7:0] address;
    reg [31:0] word;

    // The stream stays stalled until the last of these writes.
    always @* begin
        case (step)
            0: {address, word} = {CTRL, MODE_CTR | DIRECTION};
            1: {address, word} = {COMMAND, SIDELOAD};
            2: {address, word} = {IV, counter[127:96]};
            3: {address, word} = {IV, counter[95:64]};
            4: {address, word} = {IV, counter[63:32]};
            default: {address, word} = {IV, counter[31:0]};
        endcase
    end

    reg awvalid, wvalid, waiting;
    wire awready, wready, bvalid;
    wire [1:0] bresp;

    always @(posedge clk) begin
        if (awready) awvalid <= 0;
        if (wready) wvalid <= 0;
        if (!waiting && step != STEPS && !failed) {awvalid, wvalid, waiting} <= 3'b111;
        if (bvalid) {step, waiting, failed} <= {step + 3'd1, 1'b0, bresp != 0};
        if (!rst_n) {step, awvalid, wvalid, waiting, failed} <= 0;
    end

    bluedael_aes_round_axi aes (
        .aclk(clk), .aresetn(rst_n), .irq(), .zeroize(1'b0),
        .sideload_valid(1'b1), .sideload_len(2'd0), .sideload_key({key, 128'd0}),

        .s_axil_awvalid(awvalid), .s_axil_awready(awready), .s_axil_awaddr(address), .s_axil_awprot(3'd0),
        .s_axil_wvalid(wvalid), .s_axil_wready(wready), .s_axil_wdata(word), .s_axil_wstrb(4'hf),
        .s_axil_bvalid(bvalid), .s_axil_bready(1'b1), .s_axil_bresp(bresp),
        .s_axil_arvalid(1'b0), .s_axil_arready(), .s_axil_araddr(8'd0), .s_axil_arprot(3'd0),
        .s_axil_rvalid(), .s_axil_rready(1'b1), .s_axil_rdata(), .s_axil_rresp(),

        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready),
        .s_axis_tdata(in_data), .s_axis_tkeep(in_keep), .s_axis_tlast(in_last),
        .m_axis_tvalid(out_valid), .m_axis_tready(out_ready),
        .m_axis_tdata(out_data), .m_axis_tkeep(out_keep), .m_axis_tlast(out_last), .m_axis_tuser()
    );
endmodule
