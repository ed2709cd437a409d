{%- from "generate/macros.bsv" import has, synthesize -%}
import ByteEngine :: *;
import BytePins :: *;
import Pins :: *;

export mk{{ core.bsv }}Engine, mk{{ core.bsv }};

Module#(ByteEngine) mk{{ core.bsv }}Engine = mkByteEngine({{ "BothWays" if chosen.two_way else "EncryptOnly" }});

{{ synthesize(clock, reset) }}
module [Module] mk{{ core.bsv }}(BytePins#({{ has(chosen.two_way) }}Decrypt));
   (* hide *) let _engine <- mk{{ core.bsv }}Engine;
   let pins <- mkBytePins(_engine);
   return pins;
endmodule
