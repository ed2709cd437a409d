// rijndael_processor. `make rtl` writes this file from the core's entry in catalogue/.
package RijndaelProcessor;

import Processor :: *;
import RijndaelRound :: *;

export mkRijndaelProcessor;

(* synthesize, default_clock_osc = "clk", default_reset = "rst_n" *)
module [Module] mkRijndaelProcessor(ProcessorPins);
   let engine <- mkRijndaelRound;
   (* hide *) let _processor <- mkProcessor(engine);
   return _processor;
endmodule

endpackage
