{% from "verilog.sv" import check_engine, choose_trace, declare, go_live, replace %}
module top ({{ declare(side.dut.ports) }});
{{ go_live() }}
  always_comb if (!live) assume (!rst_n);

{{ choose_trace(case, key_bits, block_bits) }}

{{ check_engine(side) }}
endmodule
{{ replace(side.stand_ins) }}
