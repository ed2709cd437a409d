// Streams a message through the CBC unit and engine inside a cell module (the module `CBC_UNIT),
// with input and output overlapped. message.hex holds the key, the IV and WORDS words of text.
// Prints each word of the result with its cycle. Each side stalls in STALLS cycles out of 100.
module overlap;
  parameter WORDS = 4, CHAINED = 0, DECRYPT = 0, STALLS = 0;

  reg [31:0] message[0:WORDS+7];
  initial $readmemh("message.hex", message);

  reg clk = 0, rst_n = 0, offers = 0, wants = 0;
  integer cycle = 0, sent = -1, received = 0, seed = 1;
  always #1 clk = !clk;

  wire configure_ready, key_ready, iv_ready, request_ready, response_ready;
  wire configure = rst_n && sent == -1 && configure_ready;
  wire key = sent >= 0 && sent < 4 && key_ready;
  wire iv = sent >= 4 && sent < 8 && iv_ready;
  wire request = sent >= 8 && sent < WORDS + 8 && offers && request_ready;
  wire response = rst_n && wants && response_ready;
  wire [31:0] result;

  `CBC_UNIT unit (
      .clk(clk), .rst_n(rst_n), .EN_zeroize(1'b0), .setting(), .status(),
      .configure_wanted({CHAINED != 0, DECRYPT != 0}), .EN_configure(configure), .RDY_configure(configure_ready),
      .key_put(message[sent]), .EN_key_put(key), .RDY_key_put(key_ready),
      .iv_put(message[sent]), .EN_iv_put(iv), .RDY_iv_put(iv_ready),
      .request_put(message[sent]), .EN_request_put(request), .RDY_request_put(request_ready),
      .response_get(result), .EN_response_get(response), .RDY_response_get(response_ready)
  );

  always @(posedge clk) begin
    rst_n <= 1;
    cycle <= cycle + 1;
    offers <= {$random(seed)} % 100 >= STALLS;
    wants <= {$random(seed)} % 100 >= STALLS;
    if (configure || key || iv || request) sent <= sent + 1;
    if (response) begin
      $display("%0d %h", cycle, result);
      received <= received + 1;
    end
    if (received == WORDS || cycle == 100 * WORDS) $finish(0);
  end
endmodule
