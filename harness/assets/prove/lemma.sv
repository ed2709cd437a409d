module top (input wire clk);
  logic live = 0;
  always_ff @(posedge clk) live <= 1;

  {{ lemma }}_proof proof ();
{% if witness %}
  {{ lemma }}_witness premise ();
{% endif %}
endmodule
