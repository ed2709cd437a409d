{% from "verilog.sv" import declare, empty, go_live, two_copies %}
// Two copies start in any states that agree on what the constant-time proof shows to be public, so
// this covers the last edge of a zeroize at any time. From the next cycle, they get the same inputs.
module top ({{ declare(dut.ports | selectattr("input") | rejectattr("name", "in", ["zeroize", "rst_n"]) | list) }}, input wire also_reset);
{{ go_live() }}
  logic [15:0] cycle = 0;
  always_ff @(posedge clk) cycle <= cycle + 1;
  wire wiped = cycle == {{ cycles }};
  wire zeroize = !live, rst_n = live || !also_reset;

{{ two_copies(dut, "!live") }}
{% for path in public %}
  always_comb if (!live) assume (a{{ path }} == b{{ path }});
{% endfor %}

  // A unit returns anything, but the same in both copies once its registers and its inputs agree.
  // Its own proof shows after how many moves on equal inputs its registers do.
{% for unit in units %}
{% set inputs = unit.ports | selectattr("input") | rejectattr("name", "eq", "clk") | map(attribute="name") | list %}
  if (1) begin : unit{{ unit.path | replace(".", "_") }}
    wire same = {% for name in inputs %}a{{ unit.path }}.{{ name }} == b{{ unit.path }}.{{ name }}{{ " && " if not loop.last }}{% endfor %};
{% if unit.levels %}
    logic [{{ unit.levels - 1 }}:0] moves = '0;
    always_ff @(posedge clk){% if "en" in inputs %} if (a{{ unit.path }}.en || b{{ unit.path }}.en){% endif %} moves <= same ? {{ unit.levels }}'({moves, 1'b1}) : '0;
    claim zeroize_flushes (wiped -> &moves);
{% endif %}
{% for port in unit.ports if not port.input %}
    wire [{{ port.width - 1 }}:0] other_{{ port.name }};
    free #({{ 2 * port.width }}) {{ port.name }}_choice ({a{{ unit.path }}.{{ port.name }}, other_{{ port.name }}});
    assign b{{ unit.path }}.{{ port.name }} = same{{ " && &moves" if unit.levels }} ? a{{ unit.path }}.{{ port.name }} : other_{{ port.name }};
{% endfor %}
  end
{% endfor %}

{% for path in registers %}
  claim zeroize_wipes{{ path | replace(".", "_") }} (wiped -> a{{ path }} == b{{ path }});
{% endfor %}
endmodule
{{ empty(stand_ins) }}
