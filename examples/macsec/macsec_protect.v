// The sending side of IEEE 802.1AE: gives each Ethernet frame a SecTAG and an ICV, and encrypts its
// data if the secure association says so. Frames have no preamble and no FCS.
module macsec_protect (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         zeroize,
    output reg          dropped,        // high for a cycle: a runt, or no packet number to give

    // A secure association, taken between frames. Never load one key twice with one SCI.
    input  wire         sa_valid,
    output wire         sa_ready,
    input  wire [255:0] sa_key,         // left-aligned
    input  wire         sa_key_256,     // GCM-AES-256, or else GCM-AES-128
    input  wire [ 63:0] sa_sci,
    input  wire [  1:0] sa_an,
    input  wire [ 31:0] sa_pn,          // the first packet number, from 1 up
    input  wire         sa_encrypt,     // confidentiality, or else integrity only

    input  wire         s_axis_tvalid,
    output wire         s_axis_tready,
    input  wire [127:0] s_axis_tdata,
    input  wire [ 15:0] s_axis_tkeep,
    input  wire         s_axis_tlast,

    output wire         m_axis_tvalid,
    input  wire         m_axis_tready,
    output wire [127:0] m_axis_tdata,
    output wire [ 15:0] m_axis_tkeep,
    output wire         m_axis_tlast,
    output wire         m_axis_tuser    // the frame was cut by zeroize: abort it
);
    `include "macsec.vh"

    // The beats of the core's packet. The addresses and the SecTAG fill 28 bytes of the two between
    // HEADER and DATA.
    localparam [2:0] HEADER = 0, ADDRESSES = 1, SECTAG = 2, DATA = 3, ICV = 4;
    localparam [6:0] SHORTEST = ADDRESS_BYTES + 2;

    reg [2:0] step;
    reg offered;    // a beat is on offer to the core, and must stay
    reg [63:0] sci;
    reg [31:0] pn;  // zero when there is no association, or its numbers have run out
    reg [1:0] an;
    reg encrypt;

    wire readable, key_ready, in_ready;
    wire [127:0] bytes;
    wire [6:0] left;

    wire between = step == HEADER && !offered;
    wire working = readable && !(between && sa_valid);
    wire refused = step == HEADER && (pn == 0 || left < SHORTEST);
    wire in_valid = working && !refused;
    wire moves = in_valid && in_ready;
    assign sa_ready = between && key_ready;

    wire [6:0] data_length = left - ADDRESS_BYTES;
    wire [7:0] short_length = data_length < SHORT_LIMIT ? {1'b0, data_length} : 8'd0;

    reg [127:0] beat;
    reg [4:0] size, take;
    reg [2:0] next;
    reg [1:0] kind;
    always @* begin
        {kind, size, take} = {KIND_ASSOCIATED, 5'd16, 5'd0};
        case (step)
            HEADER: begin
                beat = {32'd0, swapped(pn), sci_lanes(sci)};
                {kind, next} = {KIND_HEADER, ADDRESSES};
            end
            ADDRESSES: begin
                beat = {short_length, tci(encrypt, an), ETHERTYPE, bytes[95:0]};
                {take, next} = {5'd12, SECTAG};
            end
            SECTAG: begin
                // Data that stays in clear is associated data too, and so fills this beat.
                beat = {bytes[31:0], sci_lanes(sci), swapped(pn)};
                take = encrypt ? 0 : at_most(4, left);
                size = 12 + take;
                next = left == {2'd0, take} ? ICV : DATA;
            end
            DATA: begin
                {beat, size, take} = {bytes, {2{at_most(16, left)}}};
                if (encrypt) kind = KIND_TEXT;
                next = left <= 16 ? ICV : DATA;
            end
            default: {beat, kind, next} = {128'd0, KIND_TAG, HEADER};
        endcase
    end

    always @(posedge aclk) begin
        offered <= in_valid && !in_ready;
        dropped <= working && refused;
        if (moves) step <= next;
        if (moves && step == ICV) pn <= pn + 1;
        if (sa_valid && sa_ready) {sci, an, pn, encrypt} <= {sa_sci, sa_an, sa_pn, sa_encrypt};
        if (!aresetn || zeroize) {step, offered, dropped, sci, an, pn, encrypt} <= 0;
    end

    wire [127:0] unused_second;

    frame_reader #(.SIGHT(4)) reader (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .valid(readable), .bytes(bytes), .second(unused_second), .left(left),
        .take(moves ? take : 5'd0), .finish(working && refused || moves && step == ICV)
    );

    wire out_valid, out_last, writable, unused_verdict;
    wire [127:0] out_data;
    wire [15:0] out_keep;
    wire [1:0] out_kind;

    // The frame is all the core's beats but the header. One that is there during the core's wipe
    // was offered before zeroize.
    wire wanted = out_kind != KIND_HEADER && key_ready;

    bluedael_aes_gcm_stream core (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize),
        .key_valid(sa_valid && between), .key_ready(key_ready),
        .key_len({sa_key_256, 1'b0}), .key_data(sa_key),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(beat),
        .s_axis_tkeep(~(16'hffff << size)), .s_axis_tlast(step == ICV), .s_axis_tuser(kind),
        .m_axis_tvalid(out_valid), .m_axis_tready(writable || !wanted), .m_axis_tdata(out_data),
        .m_axis_tkeep(out_keep), .m_axis_tlast(out_last), .m_axis_tuser({unused_verdict, out_kind})
    );

    frame_writer writer (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize),
        .valid(out_valid && wanted), .ready(writable), .bytes(out_data), .keep(out_keep),
        .last(out_last),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast), .m_axis_tuser(m_axis_tuser)
    );
endmodule
