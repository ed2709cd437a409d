{%- from "generate/macros.bsv" import synthesize -%}
import {{ engine.bsv }} :: *;
import ApbSuite :: *;

export mk{{ core.bsv }};

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(ApbSuitePins);
   let engine <- mk{{ engine.bsv }};
   (* hide *) let _pins <- mkApbSuite(engine);
   return _pins;
endmodule
