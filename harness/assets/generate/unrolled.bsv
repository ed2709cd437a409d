{%- from "generate/macros.bsv" import bool, constructor, flat_top, round_config %}
{%- set loaded = core.keying == "loaded" -%}
import Engine :: *;
import Pins :: *;
import Unrolled :: *;

export mk{{ core.bsv }}Engine, mk{{ core.bsv }};

Module#({{ "LoadedEngine#(" ~ core.key_width ~ ", 128)" if loaded else "KeyedEngine" }}) mk{{ core.bsv }}Engine = {{ "mkSteppedUnrolled(TwoCycles, " if chosen.staged_keys else "mkLoadedUnrolled(" if loaded else "mkKeyedUnrolled(" }}Unrolled {
   round: {{ round_config(chosen.round) }},
   directions: {{ constructor(chosen.directions) }}{{ "Only" if chosen.directions in ["encrypt", "decrypt"] }}, keySizes: {{ "AllSizes" if chosen.key_sizes == "all" else "Only128" }}, keying: {{ constructor(chosen.keying) }}, backpressure: {{ bool(chosen.backpressure) }} });

{{ flat_top(core, clock, reset) }}
