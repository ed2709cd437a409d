// The invariants of bsv/cell/CellEngine.bsv, for an engine alone or inside a module. The inputs are
// what a checker at the pins knows, named as in checkers/engine.sv; `spec` is a sibling above.
module cell_sequence #(
  int KEY_BITS = 128, bit DECRYPT = 0,
  int SBOXES = 4, int STORES = 1, bit WIDE = 0, bit IN_MODULE = 0
) (
  input  logic slot = 0,  // the one that has_key, key_size and key_match speak of
  input  logic [2:0] key_beat,
  input  logic [1:0] key_size,
  input  logic has_key, key_match,
  input  logic [1:0] in_beat, out_beat,
  input  logic direction, in_match, in_flight, tracked,
  output logic [7:0] remaining  // cycles until the engine next takes or gives a word
);
  localparam logic [2:0] READY = 0, KEYING = 1, RUNNING = 2, TURNING = 3, FETCHING = 4, STORING = 5, WIPING = 6, ERASING = 7;
  localparam int PHASES = SBOXES == 4 ? 6 : 3;
  localparam bit ONE_STORE = STORES == 1;

  cell_probe #(SBOXES, STORES, WIDE, IN_MODULE) probe ();
  wire [2:0] activity = probe.activity, phase = probe.phase, beats = probe.beats, columns_out = probe.columns_out;
  wire [3:0] round = probe.round;
  wire facing = probe.facing;
  wire ready = activity == READY, keying = activity == KEYING, running = activity == RUNNING, turning = activity == TURNING;
  wire fetching = activity == FETCHING, storing = activity == STORING, wiping = activity == WIPING, erasing = activity == ERASING;
  wire in_slot = probe.current == slot;

  wire [1:0] size = WIDE ? probe.sizes[probe.current] : 0;
  wire [3:0] rounds = 10 + 2 * size;
  wire [7:0] to_go = PHASES * (rounds - round) + (PHASES - phase);
  wire [7:0] whole_turn = PHASES * rounds + 3;
  always_comb
    case (activity)
      READY, KEYING: remaining = 0;
      RUNNING: remaining = to_go;
      TURNING: remaining = to_go + 1;
      FETCHING: remaining = whole_turn;
      STORING: remaining = !ONE_STORE && !facing ? whole_turn : 1;
      WIPING: remaining = 2;
      ERASING: remaining = 1;
    endcase

  claim rounds_are_counted (round <= rounds && phase < PHASES && (round == 0 -> phase == PHASES - 1)
                            && (running ? round != 0 : turning || round == 0));
  claim key_is_known (probe.loaded[slot] == has_key && (has_key || keying && in_slot -> probe.sizes[slot] == key_size)
                      && key_beat == (keying ? beats : 0));
  claim keying_has_begun (keying -> beats != 0 && beats <= 3 + 2 * size && size != 3 && !facing && !probe.loaded[probe.current]);
  for (genvar s = 0; s < (STORES + 1) / 2; s++) begin : each_slot
    claim key_has_a_size (WIDE ? probe.loaded[s] -> probe.sizes[s] != 3 : probe.sizes[s] == 0);
    claim wipe_drops_the_key (wiping || erasing -> !probe.loaded[s]);
  end
  claim work_has_a_key (running || turning || fetching || storing || ready && beats != 0 -> probe.loaded[probe.current]);
  claim wipe_drops_blocks (wiping || erasing -> beats == 0 && columns_out == 0);

  claim input_is_known (in_beat == (keying ? 0 : beats) && (in_beat != 0 -> direction == (facing ^ (turning || fetching))));
  claim output_is_known (in_flight == (running || columns_out != 0) && out_beat == 2'(4 - columns_out));
  claim columns_fit (4'(in_beat) + columns_out <= 4 && (running -> beats == 0 && columns_out == 0));
  if (ONE_STORE) begin : one_store
    claim turn_follows_first_beat ((fetching || turning -> beats == 1) && (storing -> beats <= 1));
  end else begin : both_ends
    claim turn_follows_key (!fetching && (turning -> !facing) && (turning || storing -> beats == 0));
  end
  claim followed_block_has_the_key (in_match || tracked && running -> key_match && in_slot);
  claim followed_block_has_the_direction ((in_match -> direction == DECRYPT) && (tracked && running -> facing == DECRYPT));

  cell_keys #(KEY_BITS, DECRYPT, SBOXES, STORES, WIDE) keys (.*);
  cell_state #(KEY_BITS, DECRYPT, SBOXES) state (.*);
endmodule
