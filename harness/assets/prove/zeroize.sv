{% from "verilog.sv" import agrees, declare, differs, empty, go_live, label, together, two_copies %}
{% set by_reset = cause == "reset" %}
// Two copies start in any states that agree on what the constant-time proof shows to be public, so
// this covers the last edge of a {{ cause }} at any time. From the next cycle, they get the same inputs.
module top ({{ declare(dut.ports | selectattr("input") | list) }});
{% if clock != "clk" %}
  wire clk = {{ clock }};
{% endif %}
{{ go_live() }}

{{ two_copies(dut, secrets, "!live", by_reset) }}
  wire zeroizing = {{ secrets.wipe }}, resetting = !{{ reset }};
  always_comb assume (live ? !zeroizing && !resetting : {{ "resetting" if by_reset else "zeroizing" }});
{% for register in public %}
  always_comb if (!live) assume ({{ agrees(register) }});
{% endfor %}

  wire wiped, had_secrets;
  wipe_timer #({{ cycles }}) timer (!(zeroizing && resetting) && ({{ differs(registers) }}), wiped, had_secrets);
{% if witness %}
  witness secrets_were_there (had_secrets);
{% endif %}

{% for unit in units %}
{% set inputs = unit.ports | selectattr("input") | rejectattr("name", "eq", "clk") | list %}
{% set outputs = unit.ports | rejectattr("input") | list %}
{% set in_a, in_b = "a" ~ unit.path, "b" ~ unit.path %}
  if (1) begin : unit{{ label(unit.path) }}
    wire flushed;
    twin_units #({{ outputs | map(attribute="width") | sum }}, {{ unit.levels }}) twins (
      .same_inputs({{ together(in_a, inputs) }} == {{ together(in_b, inputs) }}),
      .move({{ in_a ~ ".en || " ~ in_b ~ ".en" if "en" in inputs | map(attribute="name") | list else "1'b1" }}),
      .flushed, .of_a({{ together(in_a, outputs) }}), .of_b({{ together(in_b, outputs) }}));
{% if unit.levels and not engine %}
    claim {{ cause }}_flushes (wiped -> flushed);
{% endif %}
  end
{% endfor %}

{% if engine %}
{% set inputs = engine.ports | selectattr("input") | list %}
  wire engine_is_served;
  engine_wipe serving (
    .told({{ "!a.engine.rst_n && !b.engine.rst_n" if by_reset else "a.engine.zeroize && b.engine.zeroize" }}),
    .left_alone(a.engine.rst_n && !a.engine.zeroize),
    .same_inputs({{ together("a.engine", inputs) }} == {{ together("b.engine", inputs) }}),
    .served(engine_is_served));
  claim {{ cause }}_reaches_engine (wiped -> engine_is_served);
{% endif %}
{% for path in registers %}
  claim {{ cause }}_wipes{{ label(path) }} (wiped{{ " && !" ~ secrets.held[path[1:]] if path[1:] in secrets.held }} -> a{{ path }} == b{{ path }});
{% endfor %}
endmodule
{{ empty(stand_ins) }}
