// The receiving side of IEEE 802.1AE: checks each frame's SecTAG, ICV and packet number, and gives
// the frame that was protected. No byte of a frame leaves before its ICV has been checked.
module macsec_validate #(
    parameter MAX_BEATS = 127   // a frame of up to 16 * (MAX_BEATS - 4) + 12 bytes can come out
) (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         zeroize,

    // Each is high for a cycle when a frame is dropped.
    output reg          bad_sectag,     // no SecTAG, a malformed one, or another association's
    output wire         bad_icv,        // a wrong ICV, or too long a frame
    output reg          late,           // a packet number below the replay window

    // A secure association, taken once the frames begun under the old one have been judged.
    input  wire         sa_valid,
    output wire         sa_ready,
    input  wire [255:0] sa_key,         // left-aligned
    input  wire         sa_key_256,     // GCM-AES-256, or else GCM-AES-128
    input  wire [ 63:0] sa_sci,
    input  wire [  1:0] sa_an,
    input  wire [ 31:0] sa_pn,          // the lowest packet number to accept, from 1 up
    input  wire [ 31:0] sa_window,      // the replay window: with 0, numbers must rise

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
    output wire         m_axis_tuser    // the frame was cut by zeroize: discard it
);
    `include "macsec.vh"

    // The beats of the core's packet, as in macsec_protect. The data of a frame in clear is
    // associated data like the SecTAG, so such a frame goes from ADDRESSES straight to DATA.
    localparam [2:0] HEADER = 0, ADDRESSES = 1, SECTAG = 2, DATA = 3, ICV = 4;
    localparam [6:0] BEFORE_DATA = ADDRESS_BYTES + 16, ICV_BYTES = 16, PADDED = 60;

    reg associated;
    reg [63:0] sci;
    reg [1:0] an;
    reg [31:0] window;
    reg [32:0] lowest_pn;
    reg [15:0] in_flight;   // frames between the core's input and their verdict

    // Into the core.

    reg [2:0] step;
    reg offered;    // a beat is on offer to the core, and must stay
    reg encrypted, is_short;
    reg [6:0] short_left;

    wire readable, key_ready, in_ready;
    wire [127:0] bytes;
    wire [6:0] left;
    wire [95:0] pn_and_sci;
    wire [31:0] unused_data;

    // The SecTAG's fields, at the start of a frame.
    wire [7:0] short_length = bytes[127:120];
    wire has_e = bytes[115];
    wire [6:0] short_frame = BEFORE_DATA + short_length[6:0] + ICV_BYTES;
    wire length_fits =
        short_length == 0 ? left >= BEFORE_DATA + SHORT_LIMIT + ICV_BYTES :
        short_length < {1'b0, SHORT_LIMIT} &&
            (left == short_frame || left == PADDED && short_frame < PADDED);
    wire is_ours = associated && length_fits && bytes[119:96] == {tci(has_e, an), ETHERTYPE} &&
        pn_and_sci[95:32] == sci_lanes(sci);

    wire between = step == HEADER && !offered;
    wire drained = between && in_flight == 0;
    wire working = readable && !(between && sa_valid);
    wire refused = step == HEADER && !is_ours;
    wire in_valid = working && !refused;
    wire moves = in_valid && in_ready;
    assign sa_ready = drained && key_ready;

    // A short frame may be padded after its ICV.
    wire [6:0] before_icv = is_short ? short_left : left - ICV_BYTES;

    reg [127:0] beat;
    reg [4:0] size;
    reg [2:0] next;
    reg [1:0] kind;
    always @* begin
        {beat, kind, size} = {bytes, KIND_ASSOCIATED, 5'd16};
        case (step)
            HEADER: begin
                beat = {32'd1, pn_and_sci[31:0], pn_and_sci[95:32]};
                {kind, next} = {KIND_HEADER, ADDRESSES};
            end
            ADDRESSES: next = encrypted ? SECTAG : DATA;
            SECTAG: {size, next} = {5'd12, DATA};
            DATA: begin
                size = at_most(16, before_icv);
                if (encrypted) kind = KIND_TEXT;
                next = before_icv <= 16 ? ICV : DATA;
            end
            default: {kind, next} = {KIND_TAG, HEADER};
        endcase
    end

    wire [4:0] take = moves && step != HEADER ? size : 0;

    always @(posedge aclk) begin
        offered <= in_valid && !in_ready;
        bad_sectag <= working && refused;
        if (moves) step <= next;
        if (step != HEADER) short_left <= short_left - {2'd0, take};
        else {encrypted, is_short, short_left} <= {has_e, short_length != 0, short_frame - ICV_BYTES};
        if (!aresetn || zeroize) {step, offered, bad_sectag} <= 0;
    end

    frame_reader #(.SIGHT(6)) reader (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .valid(readable), .bytes(bytes), .second({unused_data, pn_and_sci}), .left(left),
        .take(take), .finish(working && refused || moves && step == ICV)
    );

    wire out_valid, out_ready, out_last, unused_cut;
    wire [127:0] out_data;
    wire [15:0] out_keep;
    wire [1:0] out_kind;

    verified_gcm #(.MAX_BEATS(MAX_BEATS)) gcm (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize), .dropped(bad_icv),
        .key_valid(sa_valid && drained), .key_ready(key_ready),
        .key_len({sa_key_256, 1'b0}), .key_data(sa_key),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(beat),
        .s_axis_tkeep(~(16'hffff << size)), .s_axis_tlast(step == ICV), .s_axis_tuser(kind),
        .m_axis_tvalid(out_valid), .m_axis_tready(out_ready), .m_axis_tdata(out_data),
        .m_axis_tkeep(out_keep), .m_axis_tlast(out_last), .m_axis_tuser({unused_cut, out_kind})
    );

    // Out of the hold-back. Only authentic frames get here, so no forgery moves the replay window.

    reg [2:0] out_step;
    reg passing;

    wire writable;
    wire out_moves = out_valid && out_ready && associated;
    wire at_header = out_kind == KIND_HEADER;
    wire wanted = passing && !at_header;
    wire [32:0] pn = {1'b0, swapped(out_data[95:64])};
    wire in_time = pn >= lowest_pn;
    wire [32:0] window_start = pn + 33'd1 - {1'b0, window};
    assign out_ready = writable || !wanted;

    always @(posedge aclk) begin
        late <= out_moves && at_header && !in_time;
        in_flight <= in_flight + {15'd0, moves && step == HEADER}
            - {15'd0, bad_icv} - {15'd0, out_moves && out_last};
        if (out_moves && at_header) begin
            {passing, out_step} <= {in_time, ADDRESSES};
            if (pn >= lowest_pn + {1'b0, window}) lowest_pn <= window_start;
        end else if (out_moves) out_step <= out_step == ADDRESSES ? SECTAG : DATA;

        if (sa_valid && sa_ready)
            {associated, sci, an, window, lowest_pn} <= {1'b1, sa_sci, sa_an, sa_window, 1'b0, sa_pn};
        if (!aresetn || zeroize)
            {associated, sci, an, window, lowest_pn, in_flight, passing, out_step, late} <= 0;
    end

    // The SecTAG and the ICV are left out.
    reg [127:0] piece;
    reg [15:0] piece_keep;
    always @* begin
        {piece, piece_keep} = {out_data, out_keep};
        if (out_step == ADDRESSES) piece_keep = 16'h0fff;
        if (out_step == SECTAG) {piece, piece_keep} = {out_data >> 96, out_keep >> 12};
        if (out_last) piece_keep = 0;
    end

    frame_writer writer (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize),
        .valid(out_valid && wanted), .ready(writable), .bytes(piece), .keep(piece_keep),
        .last(out_last),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast), .m_axis_tuser(m_axis_tuser)
    );
endmodule
