{%- from "generate/macros.bsv" import flat_top -%}
import DoubledSchedule :: *;
import Engine :: *;
import Pins :: *;
import Round :: *;
import WideDatapath :: *;

export mk{{ core.bsv }}Engine, mk{{ core.bsv }};

module [Module] mk{{ core.bsv }}Engine(LoadedEngine#(256, 256));
   let data <- mkWideDatapath;
   let schedule <- mkDoubledSchedule;
   (* hide *) let _engine <- mkRoundEngine(data, schedule);
   return _engine;
endmodule

{{ flat_top(core, clock, reset) }}
