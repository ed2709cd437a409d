// The loop generator's control: which levels hold a block, how old each is, and so where the
// followed one is. A block leaves from level EXIT of lap LAPS.
module loop_marks #(int LEVELS = 1, int EXIT = 1, int LAPS = 10) (output logic [3:0] round, level);
  // bsc numbers these registers from 0, and leaves the first without its number.
  wire [0:LEVELS-1] all_circling, all_leaving;
  wire [7:0] all_constants[LEVELS];
  assign {all_circling[0], all_leaving[0], all_constants[0]} = {dut.circling, dut.leaving, dut.constants};
  `GATHER(all_circling, 1, LEVELS, circling_, )
  `GATHER(all_leaving, 1, EXIT, leaving_, )
  `GATHER(all_constants, 1, LEVELS, constants_, )
  if (EXIT < LEVELS) assign all_leaving[EXIT:LEVELS-1] = '0;

  wire [1:LEVELS] circling = all_circling, leaving = all_leaving;
  wire [7:0] constant[1:LEVELS] = all_constants;
  wire [1:LEVELS] occupied = circling | leaving;
  logic [3:0] lap[1:LEVELS];  // from 1, or 0 if the level's constant is no round constant
  logic [7:0] age[1:LEVELS];
  logic [1:LEVELS] followed, older;

  for (genvar k = 1; k <= LEVELS; k++) begin : at_level
    always_comb begin
      {lap[k], age[k]} = '0;
      for (int r = 1; r <= LAPS; r++)
        if (constant[k] == fips197::rcon(r)) {lap[k], age[k]} = {4'(r), 8'(LEVELS * (r - 1) + k)};
    end
    assign followed[k] = occupied[k] && age[k] == check.age;
    assign older[k] = occupied[k] && age[k] > check.age;
    claim counts_laps ((circling[k] -> lap[k] != 0 && lap[k] < LAPS) && (leaving[k] -> lap[k] == LAPS));
  end

  always_comb begin
    {round, level} = {4'd1, 4'd1};
    for (int r = 1; r <= LAPS; r++)
      for (int k = 1; k <= LEVELS; k++)
        if (check.age == LEVELS * (r - 1) + k) {round, level} = {4'(r), 4'(k)};
  end

  claim marks_every_block (check.in_flight == $countones(occupied));
  claim marks_followed_block (check.tracked -> followed != 0 && check.ahead == $countones(older));

  // Under steady traffic, each place in the ring is filled anew every LAPS laps. `busy` is how far
  // into that period it is: a place with no lap to go is filled when it next comes to the gate.
  logic [1:LEVELS] timed, refilled;
  for (genvar k = 1; k <= LEVELS; k++) begin : in_period
    wire [7:0] busy = circling[k] ? age[k] : 8'(LEVELS * (LAPS - 1) + k);
    assign {timed[k], refilled[k]} = {busy == check.elapsed, busy < check.elapsed};
  end
  claim places_are_refilled (check.timed -> timed != 0 && check.entered == $countones(refilled));
endmodule
