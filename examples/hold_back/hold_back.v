// Sits behind aes_gcm_stream and holds each packet until its last beat brings the verdict. A good
// packet goes on unchanged. No bit of a bad one, or of one longer than MAX_BEATS, reaches m_axis.
//
// While the sink is ready, a beat is taken in every cycle. The memory has one write port and one
// registered read port, so it maps to block RAM.
module hold_back #(
    parameter MAX_BEATS = 127   // header and tag included; the memory has the next power of two
) (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         zeroize,        // the core's own: drops every packet and wipes the memory
    output reg          dropped,        // high for a cycle after each bad or overlong packet

    input  wire         s_axis_tvalid,
    output wire         s_axis_tready,
    input  wire [127:0] s_axis_tdata,
    input  wire [ 15:0] s_axis_tkeep,
    input  wire         s_axis_tlast,
    input  wire [  2:0] s_axis_tuser,

    output reg          m_axis_tvalid,
    input  wire         m_axis_tready,
    output wire [127:0] m_axis_tdata,
    output wire [ 15:0] m_axis_tkeep,
    output wire         m_axis_tlast,
    output wire [  2:0] m_axis_tuser    // bit 2 marks the empty beat that ends a zeroized packet
);
    // One word beyond the longest packet lets the next come in while that one starts to leave.
    localparam BITS = $clog2(MAX_BEATS + 1), WIDTH = 2 + 1 + 16 + 128;
    localparam [BITS:0] DEPTH = 1 << BITS, LONGEST = MAX_BEATS[BITS:0];

    // A word that is read as it is written is never offered, so its value does not matter.
    (* no_rw_check *) reg [WIDTH-1:0] memory[0:DEPTH-1];

    // The words from `read` to `verified` may leave, and those from there to `write` must wait.
    reg [BITS:0] read, verified, write;
    reg wiping;     // `write` is sweeping the memory with zeros
    reg stale;      // a beat that the core offered before zeroize may still be there

    wire full = write - read == DEPTH;
    wire overlong = write - verified == LONGEST;
    wire taken = s_axis_tvalid && s_axis_tready && !wiping;
    wire bad = s_axis_tuser[2] || overlong;

    assign s_axis_tready = wiping ? stale : !full;

    always @(posedge aclk)
        if (wiping || taken)
            memory[write[BITS-1:0]] <=
                wiping ? 0 : {s_axis_tuser[1:0], s_axis_tlast, s_axis_tkeep, s_axis_tdata};

    always @(posedge aclk) begin
        {dropped, stale} <= 0;
        if (!aresetn || zeroize) begin
            {wiping, stale} <= 2'b11;
            {verified, write} <= 0;
        end else if (wiping) begin
            if (write == DEPTH - 1) {wiping, write} <= 0;
            else write <= write + 1;
        end else if (taken) begin
            if (s_axis_tlast && bad) {dropped, write} <= {1'b1, verified};
            else if (s_axis_tlast) {verified, write} <= {2{write + 1'b1}};
            else if (!overlong) write <= write + 1;
        end
    end

    reg [WIDTH-1:0] word;
    reg showing;    // `word` is on offer; when it is not, it may hold unverified text
    reg unended;    // the last beat that the sink took had no tlast
    reg cut;        // zeroize has come since the last word was read

    wire free = !m_axis_tvalid || m_axis_tready;
    wire in_packet = m_axis_tvalid ? !m_axis_tlast : unended;
    wire closes = cut && in_packet;
    wire shows = read != verified && !closes && !zeroize;
    wire closing = m_axis_tvalid && !showing;

    assign {m_axis_tuser, m_axis_tlast, m_axis_tkeep, m_axis_tdata} =
        showing ? {1'b0, word} : {{4{closing}}, 144'd0};

    always @(posedge aclk) if (free) word <= memory[read[BITS-1:0]];

    always @(posedge aclk) begin
        if (free) begin
            {m_axis_tvalid, showing, unended, cut} <= {shows || closes, shows, in_packet, 1'b0};
            if (shows) read <= read + 1;
        end
        if (zeroize) {cut, read} <= {1'b1, {BITS + 1{1'b0}}};
        if (!aresetn) {m_axis_tvalid, showing, unended, cut, read} <= 0;
    end
endmodule
