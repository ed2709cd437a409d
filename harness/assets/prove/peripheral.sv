{% from "verilog.sv" import connect, declare, drive, drawn_at_random, go_live, replace %}
{% if witness %}
{{ drawn_at_random() }}
module top (input wire clk);
{{ drive(dut, clock, generator ~ "_run") }}
{% else %}
module top (input wire clk, {{ declare(dut.ports | rejectattr("name", "eq", clock) | list) }});
{% endif %}
{% if clock != "clk" %}
  wire {{ clock }} = clk;
{% endif %}
{{ go_live() }}
  always_comb if (!live) assume (!{{ reset }});

  {{ dut.name }} dut ({{ connect(dut.ports) }});
  {{ generator }}_bench #({{ glue }}) bench ();
endmodule
{{ replace(stand_ins) }}
