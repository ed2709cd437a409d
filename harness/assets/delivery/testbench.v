// SPDX-License-Identifier: Apache-2.0
//
// A self-checking testbench for {{ top }}, in Verilog-2005. It drives the inputs from a vector
// file and compares every output in every cycle after the first, which is the reset. An unknown
// value is a mismatch. It ends with one line: PASS or FAIL.
//
//   +vectors=FILE   the vector file, if not {{ vectors }}
//   +vcd=FILE       write a waveform
//
// It works in any time unit, and sets none, so that your own files keep theirs.
// verilator lint_off TIMESCALEMOD
module {{ top }}_tb;
  localparam ROWS = {{ rows }};

  // Fields are padded to whole hex digits, so some bits of a row mean nothing.
  // verilator lint_off UNUSEDSIGNAL
  reg [{{ repeat_low + repeat_width - 1 }}:0] rows [0:ROWS-1];
  reg [{{ repeat_low + repeat_width - 1 }}:0] row;
  // verilator lint_on UNUSEDSIGNAL

  reg {{ clock }};
{%- for port in ports %}
  {%- set bits = "[" ~ (port.width - 1) ~ ":0] " if port.width > 1 else "" %}
  {%- if port.input %}
  wire {{ bits }}{{ port.name }} = row[{{ port.low }} +: {{ port.width }}];
  {%- else %}
  wire {{ bits }}{{ port.name }};
  {%- endif %}
{%- endfor %}

  {{ top }} dut (
    .{{ clock }}({{ clock }})
{%- for port in ports %}
  {%- if split_ports and port.width > 1 %}
    {%- for bit in range(port.width) %},
    .\{{ port.name }}[{{ bit }}] ({{ port.name }}[{{ bit }}])
    {%- endfor %}
  {%- else %},
    .{{ port.name }}({{ port.name }})
  {%- endif %}
{%- endfor %}
  );

  reg [8*1000-1:0] path;
  integer index, repeats, cycle, errors, file;

  task compare;
    begin
{%- for port in ports if not port.input %}
      if ({{ port.name }} !== row[{{ port.low }} +: {{ port.width }}]) begin
        $display("FAIL: cycle %0d, row %0d: {{ port.name }} is %h, not %h",
                 cycle, index, {{ port.name }}, row[{{ port.low }} +: {{ port.width }}]);
        errors = errors + 1;
      end
{%- endfor %}
    end
  endtask

  // Looks in the delivery's tb folder, then in the current one.
  task load;
    begin
      if (!$value$plusargs("vectors=%s", path)) begin
        $sformat(path, "%0s", "{{ vectors }}");
        file = $fopen(path, "r");
        if (file == 0) $sformat(path, "%0s", "{{ vectors[3:] }}");
        else $fclose(file);
      end
      $readmemh(path, rows);
    end
  endtask

  initial begin
    load;
    if ($value$plusargs("vcd=%s", path)) begin
      $dumpfile(path);
      $dumpvars(0, dut);
    end
    {{ clock }} = 0;
    cycle = 0;
    errors = 0;
    for (index = 0; index < ROWS && errors == 0; index = index + 1) begin
      row = rows[index];
      repeats = {{ "{" ~ (32 - repeat_width) }}'d0, row[{{ repeat_low }} +: {{ repeat_width }}]};
      if ((repeats != 0) !== 1'b1) begin
        $display("FAIL: row %0d is missing from the vector file", index);
        errors = 1;
      end
      else repeat (repeats) begin
        #5 if (cycle > 0 && errors == 0) compare;
        {{ clock }} = 1;
        #5 {{ clock }} = 0;
        cycle = cycle + 1;
      end
    end
    if (errors == 0) $display("PASS: %0d cycles of {{ top }}", cycle);
    // Verilog-2005 has no way to set the exit status.
`ifdef __ICARUS__
    else $fatal(1);
`else
    else $stop;
`endif
    $finish;
  end
endmodule
// verilator lint_on TIMESCALEMOD
