{% from "verilog.sv" import agrees, declare, differs, empty, go_live, two_copies %}
// Two copies start in any states that agree on what the constant-time proof shows to be public, so
// this covers the last edge of a zeroize at any time. From the next cycle, they get the same inputs.
module top ({{ declare(dut.ports | selectattr("input") | rejectattr("name", "in", [reset] if secrets.wipe else [reset, "zeroize"]) | list) }}, input wire also_reset);
{% if clock != "clk" %}
  wire clk = {{ clock }};
{% endif %}
{{ go_live() }}
  logic [15:0] cycle = 0;
  always_ff @(posedge clk) cycle <= cycle + 1;
  wire wiped = cycle == {{ cycles }};
{% if secrets.wipe %}
  wire {{ reset }} = live || !also_reset;
  always_comb assume (({{ secrets.wipe }}) == !live);
{% else %}
  wire zeroize = !live, rst_n = live || !also_reset;
{% endif %}

{{ two_copies(dut, secrets.inputs, "!live") }}
{% for register in public %}
  always_comb if (!live) assume ({{ agrees(register) }});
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
{% if not engine %}
    claim zeroize_flushes (wiped -> &moves);
{% endif %}
{% endif %}
{% for port in unit.ports if not port.input %}
    wire [{{ port.width - 1 }}:0] other_{{ port.name }};
    free #({{ 2 * port.width }}) {{ port.name }}_choice ({a{{ unit.path }}.{{ port.name }}, other_{{ port.name }}});
    assign b{{ unit.path }}.{{ port.name }} = same{{ " && &moves" if unit.levels }} ? a{{ unit.path }}.{{ port.name }} : other_{{ port.name }};
{% endfor %}
  end
{% endfor %}

{% if secrets.state %}
{{ secrets.state }}
{% endif %}
{% if engine %}
  // The engine's own proof covers its registers, given a zeroize and then the same inputs.
  logic engine_is_served;
  wire engine_is_served_now = !a.engine.zeroize{% for port in engine.ports if port.input %} && a.engine.{{ port.name }} == b.engine.{{ port.name }}{% endfor %};
  always_ff @(posedge clk) engine_is_served <= live ? engine_is_served && engine_is_served_now : a.engine.zeroize && b.engine.zeroize;
  claim zeroize_reaches_engine (wiped -> engine_is_served && engine_is_served_now);
{% endif %}
{% for path in registers %}
  claim zeroize_wipes{{ path | replace(".", "_") }} (wiped{% if path[1:] in secrets.held %} && !({{ secrets.held[path[1:]] }}){% endif %} -> a{{ path }} == b{{ path }});
{% endfor %}
{% if witness %}
  logic differed;
  always_ff @(posedge clk) if (!live) differed <= {{ differs(registers) }};
  witness secrets_were_there (wiped && differed);
{% endif %}
endmodule
{{ empty(stand_ins) }}
