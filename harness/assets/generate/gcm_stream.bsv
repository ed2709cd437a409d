{%- from "generate/macros.bsv" import synthesize -%}
import BuildList :: *;
import {{ engine.bsv }} :: *;
import GcmStream :: *;

export mk{{ core.bsv }};

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(GcmStreamPins);
   let engine <- mk{{ engine.bsv }};
   (* hide *) let _pins <- mkGcmStream(engine, lst({{ engine.timing | map(attribute="latency") | join(", ") }}));
   return _pins;
endmodule
