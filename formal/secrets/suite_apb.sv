// What is secret on the APB suite. secrecy/copies.sv explains the names.
module suite_apb_secrets #(bit BY_RESET = 0);
  import register_map::*;

  wire pwdata_is_secret = a.paddr inside {KEY, IV, DATA_IN, [CONTEXT_0:CONTEXT_7]};
  wire prdata_is_secret = a.paddr inside {DATA_OUT, [IV_OUT_0:IV_OUT_3], OUTCOME, [CONTEXT_0:CONTEXT_7]};

  wire written = a.psel && a.penable && a.pready && a.pwrite && !a.pslverr;
  wire wipe = a.zeroize || written && a.paddr == COMMAND && a.pwdata[0];

  // Beside a result's data and its verdict: its byte lanes, what it ends, and whether it is malformed.
  localparam logic [18:0] front_result_public_bits = '1;
endmodule
