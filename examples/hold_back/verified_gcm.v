// aes_gcm_stream with hold_back behind it: only packets whose tag is right come out.
module verified_gcm #(
    parameter MAX_BEATS = 127
) (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         zeroize,
    output wire         dropped,

    input  wire         key_valid,
    output wire         key_ready,
    input  wire [  1:0] key_len,
    input  wire [255:0] key_data,

    input  wire         s_axis_tvalid,
    output wire         s_axis_tready,
    input  wire [127:0] s_axis_tdata,
    input  wire [ 15:0] s_axis_tkeep,
    input  wire         s_axis_tlast,
    input  wire [  1:0] s_axis_tuser,

    output wire         m_axis_tvalid,
    input  wire         m_axis_tready,
    output wire [127:0] m_axis_tdata,
    output wire [ 15:0] m_axis_tkeep,
    output wire         m_axis_tlast,
    output wire [  2:0] m_axis_tuser
);
    wire valid, ready, last;
    wire [127:0] data;
    wire [15:0] keep;
    wire [2:0] user;

    bluedael_aes_gcm_stream core (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize),
        .key_valid(key_valid), .key_ready(key_ready), .key_len(key_len), .key_data(key_data),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast), .s_axis_tuser(s_axis_tuser),
        .m_axis_tvalid(valid), .m_axis_tready(ready), .m_axis_tdata(data),
        .m_axis_tkeep(keep), .m_axis_tlast(last), .m_axis_tuser(user)
    );

    hold_back #(.MAX_BEATS(MAX_BEATS)) hold (
        .aclk(aclk), .aresetn(aresetn), .zeroize(zeroize), .dropped(dropped),
        .s_axis_tvalid(valid), .s_axis_tready(ready), .s_axis_tdata(data),
        .s_axis_tkeep(keep), .s_axis_tlast(last), .s_axis_tuser(user),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast), .m_axis_tuser(m_axis_tuser)
    );
endmodule
