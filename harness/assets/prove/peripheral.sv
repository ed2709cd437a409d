{% from "verilog.sv" import connect, declare, go_live, replace %}
module top (input wire clk, {{ declare(dut.ports | rejectattr("name", "eq", clock) | list) }});
{% if clock != "clk" %}
  wire {{ clock }} = clk;
{% endif %}
{{ go_live() }}
  always_comb if (!live) assume (!{{ reset }});

  {{ dut.name }} dut ({{ connect(dut.ports) }});
  {{ generator }}_glue #({{ glue }}) glue ();
endmodule
{{ replace(stand_ins) }}
