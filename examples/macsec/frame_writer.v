// Joins pieces of 0 to 16 bytes into a frame whose beats are all full but the last.
module frame_writer (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         zeroize,        // wipes all but a beat already offered

    input  wire         valid,
    output wire         ready,
    input  wire [127:0] bytes,
    input  wire [ 15:0] keep,           // gapless, from lane 0 up
    input  wire         last,

    output reg          m_axis_tvalid,
    input  wire         m_axis_tready,
    output reg  [127:0] m_axis_tdata,
    output reg  [ 15:0] m_axis_tkeep,
    output reg          m_axis_tlast,
    output reg          m_axis_tuser    // marks the empty beat that ends a zeroized frame
);
    // Up to 16 bytes wait here, since only the next piece shows whether they end the frame.
    reg [127:0] rest;
    reg [4:0] rest_size;
    reg flushing;   // `rest` is the frame's last beat
    reg unended;    // the last beat offered had no tlast
    reg cut;        // zeroize has ended that frame

    reg [127:0] piece;
    reg [5:0] total;
    always @* begin : measure
        integer lane;
        total = {1'b0, rest_size};
        for (lane = 0; lane < 16; lane = lane + 1) begin
            piece[8*lane+:8] = keep[lane] ? bytes[8*lane+:8] : 8'd0;
            total = total + {5'd0, keep[lane]};
        end
    end

    wire [255:0] joined = {128'd0, piece} << {rest_size, 3'd0} | {128'd0, rest};
    wire free = !m_axis_tvalid || m_axis_tready;
    assign ready = free && !flushing && !cut;

    task offer(input [127:0] data, input [4:0] size, input ends);
        begin
            {m_axis_tvalid, m_axis_tdata, m_axis_tkeep} <= {1'b1, data, ~(16'hffff << size)};
            {m_axis_tlast, unended} <= {ends, !ends};
        end
    endtask

    always @(posedge aclk) begin
        if (free) {m_axis_tvalid, m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser} <= 0;

        if (zeroize) begin
            {rest, rest_size, flushing} <= 0;
            cut <= unended;
        end else if (free && (flushing || cut)) begin
            offer(rest, rest_size, 1);
            m_axis_tuser <= cut;
            {rest, rest_size, flushing, cut} <= 0;
        end else if (valid && ready) begin
            if (total > 16) begin
                offer(joined[127:0], 16, 0);
                {rest, rest_size, flushing} <= {joined[255:128], total[4:0] - 5'd16, last};
            end else if (last) begin
                offer(joined[127:0], total[4:0], 1);
                {rest, rest_size} <= 0;
            end else {rest, rest_size} <= {joined[127:0], total[4:0]};
        end

        if (!aresetn) begin
            {m_axis_tvalid, m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser} <= 0;
            {rest, rest_size, flushing, unended, cut} <= 0;
        end
    end
endmodule
