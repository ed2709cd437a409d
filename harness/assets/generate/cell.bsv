{%- from "generate/macros.bsv" import pins, synthesize %}
{%- set slots = "slots" in features -%}
import CellEngine :: *;
import Pins :: *;

export {{ "SlotPins(..), " if slots }}mk{{ core.bsv }}Engine, mk{{ core.bsv }};
{%- if slots %}

// The port `slot` counts with the first beat of a key or a block.
interface SlotPins;
   (* prefix = "" *) interface {{ pins(core) }} pins;
   (* always_enabled, prefix = "" *) method Action slot(Slot#({{ chosen.key_stores }}) slot);
endinterface
{%- endif %}

// Inlined in Bluesim, where the pins cannot peek at a `get` across a module's boundary.
`ifndef BLUESIM
{{ synthesize(clock, reset) }}
`endif
module [Module] mk{{ core.bsv }}Engine(CellEngine#({{ chosen.key_stores }}));
   (* hide *) let _engine <- mkCellEngine(CellConfig { sboxes: {{ "FourSboxes" if chosen.sboxes == 4 else "SixteenSboxes" }}, keySizes: {{ "AllSizes" if chosen.key_sizes == "all" else "Only128" }} });
   return _engine;
endmodule

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}({{ "SlotPins" if slots else pins(core) }});
   let array <- mk{{ core.bsv }}Engine;
{%- if slots %}
   let shell <- mkLoadedPins(array.engine);

   interface pins = shell;
   method slot = array.select;
{%- else %}
   let pins <- mkLoadedPins(array.engine);
   return pins;
{%- endif %}
endmodule
