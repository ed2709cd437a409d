{%- from "generate/macros.bsv" import synthesize -%}
import {{ engine.bsv }} :: *;
import ApbPeripheral :: *;

export mk{{ core.bsv }};

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(ApbPeripheralPins);
   let engine <- mk{{ engine.bsv }};
   (* hide *) let _pins <- mkApbPeripheral(engine);
   return _pins;
endmodule
