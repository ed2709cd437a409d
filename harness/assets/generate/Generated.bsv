{#- A configuration has only numbers, booleans and the words of closed lists. -#}
{%- macro constructor(word) %}{% for part in word | split("-") %}{{ part | capitalize }}{% endfor %}{% endmacro %}
{%- macro bool(value) %}{{ "True" if value else "False" }}{% endmacro %}
{%- macro round_config(round) -%}
RoundConfig {
      sbox: tagged {{ constructor(round.sbox) }}{{ " " ~ round.sbox_levels if round.sbox in ["composite", "balanced"] }},
      shiftStage: {{ bool(round.shift_stage) }}, addition: {{ constructor(round.addition) }} }
{%- endmacro %}
{%- set all_sizes = core.key_bits | length > 1 %}
{%- set loaded = core.keying == "loaded" %}
{%- set ready_width = 1 if core.backpressure else 0 -%}
// One configuration of a generator, as `bluedael generate` asks for it.
package {{ package }};

import Engine :: *;
import Pins :: *;
import {{ {"loop": "Loop", "unrolled": "Unrolled", "cell": "CellEngine"}[chosen.generator] }} :: *;

export mk{{ package }}Engine, mk{{ package }};
{% if chosen.generator == "loop" %}
Module#(KeyedEngine) mk{{ package }}Engine = mkLoop(Loop {
   round: {{ round_config(chosen.round) }},
   feedbackStage: {{ bool(chosen.feedback_stage) }}, ends: {{ constructor(chosen.ends) }},
   backpressure: {{ bool(chosen.backpressure) }} });
{%- elif chosen.generator == "unrolled" %}
Module#({{ "LoadedEngine#(" ~ core.key_width ~ ", 128)" if loaded else "KeyedEngine" }}) mk{{ package }}Engine = mk{{ "Loaded" if loaded else "Keyed" }}Unrolled(Unrolled {
   round: {{ round_config(chosen.round) }},
   directions: {{ constructor(chosen.directions) }}{{ "Only" if chosen.directions in ["encrypt", "decrypt"] }},
   keySizes: {{ "AllSizes" if all_sizes else "Only128" }}, keying: {{ constructor(chosen.keying) }},
   backpressure: {{ bool(chosen.backpressure) }} });
{%- else %}
// Inlined in Bluesim, where the pins cannot peek at a `get` across a module's boundary.
`ifndef BLUESIM
(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
`endif
module [Module] mk{{ package }}Engine(CellEngine#({{ chosen.key_stores }}));
   (* hide *) let _engine <- mkCellEngine(CellConfig {
      sboxes: {{ "FourSboxes" if chosen.sboxes == 4 else "SixteenSboxes" }},
      keySizes: {{ "AllKeySizes" if all_sizes else "Only128" }} });
   return _engine;
endmodule
{%- endif %}

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
{%- if loaded %}
module [Module] mk{{ package }}(LoadedPins#({{ core.key_width }}, {{ core.data_width }}, {{ 2 if all_sizes else 0 }}, 0, {{ core.directions | length - 1 }}, {{ ready_width }}));
{%- else %}
module [Module] mk{{ package }}(KeyedPins#({{ ready_width }}));
{%- endif %}
{%- if chosen.generator == "cell" %}
   let array <- mk{{ package }}Engine;
   let pins <- mkLoadedPins(array.engine);
{%- else %}
   (* hide *) let _engine <- mk{{ package }}Engine;
   let pins <- mk{{ "Loaded" if loaded else "Keyed" }}Pins(_engine);
{%- endif %}
   return pins;
endmodule

endpackage
