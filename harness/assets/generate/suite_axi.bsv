{%- from "generate/macros.bsv" import synthesize -%}
import {{ engine.bsv }} :: *;
import AxiSuite :: *;

export mk{{ core.bsv }};

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(AxiPeripheralPins);
   let engine <- mk{{ engine.bsv }};
   (* hide *) let _pins <- mkAxiSuite(engine);
   return _pins;
endmodule
