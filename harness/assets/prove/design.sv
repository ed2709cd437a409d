{% from "verilog.sv" import connect, declare, replace %}
module top (input wire clk, {{ declare(dut.ports | rejectattr("name", "eq", clock) | list) }});
{% if clock != "clk" %}
  wire {{ clock }} = clk;
{% endif %}
  logic live = 0;
  always_ff @(posedge clk) live <= 1;
  always_comb if (!live) assume (!{{ reset }});

  {{ dut.name }} dut ({{ connect(dut.ports) }});
{% if is_engine %}

  wire [{{ key_bits - 1 }}:0] key;
  wire [{{ block_bits - 1 }}:0] block, result;
  free #({{ key_bits + block_bits }}, 1) choice ({key, block});
  trace #({{ case }}) spec (.key, .block, .result);
  engine_checker #({{ case }}, {{ checker }}{% for port in dut.ports if port.name == "slot" %}, .SLOT_WIDTH({{ port.width }}){% endfor %})
    check (.key, .block, .result, {{ connect(dut.ports) }});
{% endif %}
  {{ generator }}_glue #({{ glue }}) glue ();
endmodule
{{ replace(stand_ins) }}
