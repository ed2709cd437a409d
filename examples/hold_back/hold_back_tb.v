// Random packets through hold_back alone, against a queue of the beats that must come out: first
// at line rate, then with stalls on both sides, then with zeroize as well.
module hold_back_tb;
    parameter MAX_BEATS = 7;
    localparam PHASE = 4000, STALLS = PHASE, WIPES = 2 * PHASE, DRAIN = 4 * PHASE;
    localparam [147:0] CLOSING = {4'hf, 144'd0};

    reg clk = 0, rst_n = 0, zeroize = 0;
    always #5 clk = !clk;

    // A beat is {tuser, tlast, tkeep, tdata}.
    reg in_valid = 0, out_ready = 1;
    reg [147:0] in = 0;
    wire in_ready, out_valid, dropped;
    wire [147:0] out;

    hold_back #(.MAX_BEATS(MAX_BEATS)) dut (
        .aclk(clk), .aresetn(rst_n), .zeroize(zeroize), .dropped(dropped),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(in[127:0]),
        .s_axis_tkeep(in[143:128]), .s_axis_tlast(in[144]), .s_axis_tuser(in[147:145]),
        .m_axis_tvalid(out_valid), .m_axis_tready(out_ready), .m_axis_tdata(out[127:0]),
        .m_axis_tkeep(out[143:128]), .m_axis_tlast(out[144]), .m_axis_tuser(out[147:145])
    );

    integer cycle = 0, seed = 1;
    always @(posedge clk) {rst_n, cycle} <= {1'b1, cycle + 32'd1};

    function integer below(input integer limit);
        below = {$random(seed)} % limit;
    endfunction

    task check(input holds, input [8*48-1:0] complaint);
        if (holds !== 1) $fatal(1, "FAIL in cycle %0d: %0s", cycle, complaint);
    endtask

    // The source does as the core does: after zeroize it keeps the beat on offer, and then rests.
    integer to_send = 0, rest = 0;
    always @(posedge clk) if (rst_n) begin
        if (zeroize) {to_send, rest} = {32'd0, 32'd2};
        if (!in_valid || in_ready) begin
            in_valid <= 0;
            if (rest > 0) rest = rest - 1;
            else if ((to_send > 0 || cycle < DRAIN) && (cycle < STALLS || below(4) != 0)) begin
                if (to_send == 0) to_send = 1 + below(MAX_BEATS + 3);
                to_send = to_send - 1;
                in_valid <= 1;
                in <= {$random(seed), $random(seed), $random(seed), $random(seed), $random(seed)};
                in[144] <= to_send == 0;
                in[147] <= to_send == 0 && below(4) == 0;
            end
        end
        out_ready <= cycle < STALLS || cycle >= DRAIN || below(8) < (cycle[8] ? 7 : 1);
        zeroize <= cycle >= WIPES && cycle < DRAIN && below(60) == 0;
    end

    reg [147:0] queue[0:2*DRAIN];
    reg [147:0] held;
    reg started = 0, holding = 0, unended = 0, stale = 0, drop_due = 0, was_wiping = 0;
    integer head = 0, tail = 0, length = 0, address;
    integer longest = 0, overlong = 0, wrong = 0, cut = 0, stales = 0;

    always @(posedge clk) if (rst_n) begin
        if (started && cycle < STALLS) check(in_ready, "it fell below line rate");
        if (in_valid && in_ready) started = 1;
        if (holding) check(out_valid && out === held, "an offered beat changed");
        {holding, held} = {out_valid && !out_ready, out};
        check(dropped === drop_due, "`dropped` is wrong");
        drop_due = 0;

        if (!out_valid) check(out === 0, "m_axis is not zero while idle");
        else check(head < tail && out === queue[head], "a wrong beat came out");
        if (out_valid && out_ready) {unended, head} = {!out[144], head + 32'd1};

        if (in_valid && in_ready && stale) {stale, stales} = {1'b0, stales + 32'd1};
        else if (in_valid && in_ready && !zeroize) begin
            queue[tail+length] = in;
            length = length + 1;
            if (in[144]) begin
                drop_due = in[147] || length > MAX_BEATS;
                if (!drop_due) tail = tail + length;
                longest = longest + (!drop_due && length == MAX_BEATS);
                overlong = overlong + (!in[147] && length > MAX_BEATS);
                wrong = wrong + in[147];
                length = 0;
            end
        end

        if (zeroize) begin
            {stale, length} = {in_valid && !in_ready, 32'd0};
            tail = head + holding;
            if (holding ? !out[144] : unended) begin
                queue[tail] = CLOSING;
                {tail, cut} = {tail + 32'd1, cut + 32'd1};
            end
        end

        if (was_wiping && !dut.wiping)
            for (address = 0; address < dut.DEPTH; address = address + 1)
                check(dut.memory[address] === 0, "the wipe left a word");
        was_wiping = dut.wiping;

        if (cycle == DRAIN + 8 * MAX_BEATS + 40) begin
            check(head == tail, "a good packet never came out");
            check(longest && overlong && wrong && cut && stales, "some case never arose");
            $display("%0d beats came out; dropped %0d bad packets and %0d overlong; cut %0d",
                     head, wrong, overlong, cut);
            $finish;
        end
    end
endmodule
