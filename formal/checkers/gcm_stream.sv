// What a GCM stream promises at its pins. Nothing is assumed of its inputs.
//
// Each beat that is taken joins a queue, with the question that spec/packets.sv has for the cipher. The
// specification steps on the beats in order, and its results must leave in order. It takes the engine's
// result and the multiplier's as the answers, and claims that they were asked its own questions. Their
// own proofs show that they answer truly. `key` is any key, so every packet's key is it in some run.
module gcm_stream_checker
  import sp800_38a::block, packets::*;
#(int LATENCY_128, int LATENCY_192, int LATENCY, int WIPE_STEPS, int KEY_CYCLES) (
  input logic [257:0] key,               // key_len and key_data
  input logic answers, answers_for_key,  // the engine shows a result, and it is under that key,
  input block asked, cipher,             // for this block
  input block factor, subkey, product    // the multiplier's ports
);
  wire clear = !dut.aresetn || dut.zeroize;
  wire key_taken = dut.key_valid && dut.key_ready, in_taken = dut.s_axis_tvalid && dut.s_axis_tready;
  wire stall = dut.m_axis_tvalid && !dut.m_axis_tready;

  beat offered;
  result shown;
  for (genvar i = 0; i < 16; i++) begin : lane
    assign {offered.data[127-8*i-:8], offered.frame.keep[15-i]} = {dut.s_axis_tdata[8*i+:8], dut.s_axis_tkeep[i]};
    assign {shown.data[127-8*i-:8], shown.frame.keep[15-i]} = {dut.m_axis_tdata[8*i+:8], dut.m_axis_tkeep[i]};
  end
  assign {offered.frame.kind, offered.frame.last} = {dut.s_axis_tuser, dut.s_axis_tlast};
  assign {shown.rejected, shown.frame.kind, shown.frame.last} = {dut.m_axis_tuser, dut.m_axis_tlast};

  logic out_taken;
  axi_channel #($bits(result)) results (top.clk, dut.aresetn, dut.m_axis_tvalid, dut.m_axis_tready, shown, out_taken);

  // ---- Keys. A packet keeps the one that was the latest when its first beat was taken.
  typedef struct packed {
    logic [1:0] size;  // 3 if there is none
    logic is_key;
  } keying;
  keying latest, of_packet;
  counting counts;
  wire keying in_force = counts.open ? of_packet : latest;

  always_ff @(posedge top.clk) begin
    if (key_taken) latest <= {dut.key_len, {dut.key_len, dut.key_data} == key};
    if (in_taken) {of_packet, counts} <= {in_force, counted(counts, offered)};
    if (clear) {latest, counts.open} <= {2'd3, 1'b0, 1'b0};
  end

  claim handshake_needs_key (in_force.size == 3 -> !dut.s_axis_tready);

  // ---- The queue: LATENCY places for the cipher, of which a short key's beats pass over the first,
  // then one for the step, one for its result, and two at the pins.
  typedef struct packed {
    logic valid, is_key;
    beat given;
    block question;
  } place;
  place [0:LATENCY-1] waiting;
  logic [0:LATENCY-1] occupied;
  for (genvar k = 0; k < LATENCY; k++) assign occupied[k] = waiting[k].valid;
  wire place oldest = waiting[LATENCY-1];

  logic steps, finished;
  beat stepping;
  block answer;
  state packet;
  wire progress made = step(packet, stepping, answer, product);
  result finishing, owed[2];
  logic [1:0] owed_count;

  wire hands_on = finished && owed_count != 2, back_moves = !finished || hands_on, front_moves = !oldest.valid || back_moves;
  wire [7:0] joins = 8'(in_force.size == 0 ? LATENCY - LATENCY_128 : in_force.size == 1 ? LATENCY - LATENCY_192 : 0);
  wire [1:0] still_owed = owed_count - 2'(out_taken);

  always_ff @(posedge top.clk) begin
    if (front_moves) waiting <= waiting >> $bits(place);
    for (int k = 0; k <= LATENCY - LATENCY_128; k++)
      if (in_taken && joins == 8'(k)) waiting[k] <= {1'b1, in_force.is_key, offered, question(counts, offered)};

    if (back_moves) begin
      {steps, stepping, answer} <= {oldest.valid, oldest.given, cipher};
      {finished, finishing} <= {steps, made.out};
      if (steps) packet <= made.after;
    end

    if (out_taken) owed[0] <= owed[1];
    if (hands_on) owed[still_owed[0]] <= finishing;
    owed_count <= still_owed + 2'(hands_on);

    // A zeroize drops all but a beat that is on offer.
    if (clear) begin
      for (int k = 0; k < LATENCY; k++) waiting[k].valid <= 0;
      {steps, finished, packet.open, owed_count} <= {4'b0, dut.aresetn && stall};
    end
  end

  claim order_keeps_its_place (dut.s_axis_tready -> front_moves && (occupied & ~({LATENCY{1'b1}} >> joins)) == 0);
  claim order_is_one_for_one (dut.m_axis_tvalid == (owed_count != 0) && owed_count != 3);

  claim function_asks_the_cipher (oldest.valid -> answers && asked == oldest.question && (oldest.is_key -> answers_for_key));
  claim function_asks_the_multiplier (steps && made.hashes -> factor == made.factor && subkey == packet.subkey);
  claim function_is_gcm (dut.m_axis_tvalid -> shown.data == owed[0].data && shown.frame == owed[0].frame);
  claim verdict_is_right (dut.m_axis_tvalid -> shown.rejected == owed[0].rejected);

  // ---- Time
  logic was_stalled;
  logic settled;       // the core has been ready for a packet under the latest key
  logic [7:0] idle;    // cycles for which it has refused one since that key came, with the cipher's places empty
  logic [7:0] wiping;  // cycles left of a wipe
  always_ff @(posedge top.clk) begin
    was_stalled <= stall;
    settled <= !clear && !key_taken && (settled || !counts.open && dut.s_axis_tready);
    if (clear || key_taken || dut.s_axis_tready) idle <= 0;
    else if (latest.size != 3 && !counts.open && occupied == 0) idle <= idle + 1;
    wiping <= clear ? 8'(WIPE_STEPS) : wiping - 8'(wiping != 0);
  end

  // So with no stall, a result is offered three cycles after the cipher's latency.
  claim progress_needs_no_input (!was_stalled -> back_moves);
  claim progress_key_is_taken (dut.key_ready == (wiping == 0));
  claim progress_key_is_ready (idle <= KEY_CYCLES);
  claim rate_is_a_beat_a_cycle ((counts.open || settled) && !was_stalled -> dut.s_axis_tready);
endmodule
