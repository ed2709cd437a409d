{%- from "generate/macros.bsv" import flat_top -%}
import Engine :: *;
import KeySchedule :: *;
import Pins :: *;
import Round :: *;
import RoundDatapath :: *;
import SubUnits :: *;

export mk{{ core.bsv }}Engine, mk{{ core.bsv }};

module [Module] mk{{ core.bsv }}Engine(LoadedEngine#(256, 128));
   let data <- mkRoundDatapath;
   let subWord <- mkSubWordFast;
   let schedule <- mkKeySchedule(subWord);
   (* hide *) let _engine <- mkRoundEngine(data, schedule);
   return _engine;
endmodule

{{ flat_top(core, clock, reset) }}
