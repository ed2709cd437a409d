{%- from "generate/macros.bsv" import synthesize -%}
import Processor :: *;
import {{ engine.bsv }} :: *;

export mk{{ core.bsv }};

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(ProcessorPins);
   let engine <- mk{{ engine.bsv }};
   (* hide *) let _processor <- mkProcessor(engine);
   return _processor;
endmodule
