{%- from "generate/macros.bsv" import synthesize -%}
import {{ engine.bsv }} :: *;
import Apb :: *;
import CbcUnit :: *;
import CellRegisters :: *;

export mk{{ engine.bsv }}Cbc, mk{{ core.bsv }};

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mk{{ engine.bsv }}Cbc(CbcUnit);
   let array <- mk{{ engine.bsv }}Engine;
   (* hide *) let _unit <- mkCbcUnit(array);
   return _unit;
endmodule

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(ApbPins);
   let cbc <- mk{{ engine.bsv }}Cbc;
   let registers <- mkCellRegisters(cbc);
   let pins <- mkApbPins(registers);
   return pins;
endmodule
