// Lets its user read a frame a chosen number of bytes at a time, and see the frame's end coming.
// Every beat of a frame but the last is full, and the last fills its lanes from 0 up.
module frame_reader #(
    parameter SIGHT = 4     // how many beats it looks ahead: 2 to 7
) (
    input  wire         aclk,
    input  wire         aresetn,
    input  wire         zeroize,    // wipes what it holds, and skips the rest of a frame half in

    input  wire         s_axis_tvalid,
    output wire         s_axis_tready,
    input  wire [127:0] s_axis_tdata,
    input  wire [ 15:0] s_axis_tkeep,
    input  wire         s_axis_tlast,

    output wire         valid,      // SIGHT beats of the frame are in, or all that is left of it
    output wire [127:0] bytes,      // the next 16
    output wire [127:0] second,     // at the start of a frame, its bytes 16 to 31
    output wire [  6:0] left,       // how many unread bytes are in sight
    input  wire [  4:0] take,       // reads up to 16 of them
    input  wire         finish      // leaves the frame, whatever is unread
);
    reg [127:0] data[0:7];
    reg [4:0] sizes[0:7];
    reg [7:0] lasts;
    reg [3:0] read, write;
    reg [4:0] offset;   // into the beat at `read`; it reaches 16 only in a frame's last beat
    reg skipping, unended;

    wire [3:0] held = write - read;
    wire [2:0] first = read[2:0], next = first + 3'd1;
    wire taken = s_axis_tvalid && s_axis_tready;
    wire in_frame = taken ? !s_axis_tlast : unended;

    // The frame's beats that are in sight, the place of the last of them, and whether it ends there.
    reg [3:0] span;
    reg [2:0] place;
    reg ended;
    always @* begin : look
        reg [3:0] i;
        {span, place, ended} = {4'd0, first, 1'b0};
        for (i = 0; i < SIGHT; i = i + 1)
            if (i < held && !ended) begin
                place = first + i[2:0];
                {span, ended} = {i + 4'd1, lasts[place]};
            end
    end

    wire [255:0] window = {data[next], data[first]};
    wire [2:0] full_beats = place - first;
    wire [4:0] reach = offset + take;

    assign s_axis_tready = held != 8;
    assign valid = !skipping && (ended || span == SIGHT);
    assign bytes = window[{1'b0, offset[3:0], 3'd0}+:128];
    assign second = window[255:128];
    assign left = {full_beats, 4'd0} + {2'd0, sizes[place]} - {2'd0, offset};

    function [4:0] size_of(input [15:0] keep);
        reg [4:0] lane;
        begin
            size_of = 0;
            for (lane = 0; lane < 16; lane = lane + 1) if (keep[lane[3:0]]) size_of = lane + 1;
        end
    endfunction

    integer word;
    always @(posedge aclk) begin
        unended <= in_frame;
        if (taken) begin
            data[write[2:0]] <= s_axis_tdata;
            sizes[write[2:0]] <= s_axis_tlast ? size_of(s_axis_tkeep) : 16;
            lasts[write[2:0]] <= s_axis_tlast;
            write <= write + 1;
        end

        if (finish || skipping) {read, offset, skipping} <= {read + span, 5'd0, !ended};
        else if (reach[4] && !lasts[first]) {read, offset} <= {read + 4'd1, 1'b0, reach[3:0]};
        else offset <= reach;

        if (!aresetn || zeroize) begin
            for (word = 0; word < 8; word = word + 1) {data[word], sizes[word]} <= 0;
            lasts <= 0;
            {read, write, offset} <= 0;
            {skipping, unended} <= {2{aresetn && in_frame}};
        end
    end
endmodule
