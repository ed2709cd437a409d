// A template: the top that Bluesim runs, which only moves pins. Each port has a rule of its own, so
// that the bench imposes no order on the core.
package BluesimBench;

import Clocks :: *;
import ConfigReg :: *;
{% for name in imports %}
import {{ name }} :: *;
{% endfor %}

// Hands over this cycle's outputs, and waits for the next cycle's inputs.
import "BDPI" function ActionValue#(Bit#({{ bits }})) bench_exchange(Bit#({{ bits }}) frame);

(* synthesize *)
module [Module] mkBluesimBench(Empty);
   let clock <- exposeCurrentClock;
   let resetter <- mkResetSync(0, False, clock, reset_by noReset);
   let dut <- mk{{ package }}(reset_by resetter.new_rst);
   Reg#(Bit#({{ bits }})) inputs <- mkConfigRegU;
{% for input in inputs %}

   (* fire_when_enabled, no_implicit_conditions *)
   rule drive_{{ loop.index }};
      dut.{{ input.method }}({{ input.arguments }});
   endrule
{% endfor %}
{% for output in outputs %}

   Wire#(Bit#({{ output.bits }})) {{ output.wire }} <- mkBypassWire(reset_by noReset);

   (* fire_when_enabled, no_implicit_conditions *)
   rule sample_{{ loop.index }};
      {{ output.wire }} <= zeroExtend(pack(dut.{{ output.method }}));
   endrule
{% endfor %}

   (* fire_when_enabled, no_implicit_conditions *)
   rule exchange;
      let next <- bench_exchange(zeroExtend({ {{ frame }} }));
      inputs <= next;
      if (next[{{ reset_bit }}] == 0) resetter.assertReset;
   endrule
endmodule

endpackage
