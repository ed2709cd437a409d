// What is secret on the five-mode APB peripheral. secrecy/copies.sv explains the names.
module apb_secrets #(bit BY_RESET = 0);
  import register_map::*;

  wire pwdata_is_secret = a.paddr inside {KEY, IV, DATA_IN};
  wire prdata_is_secret = a.paddr inside {DATA_OUT, IV_OUT_0, IV_OUT_1, IV_OUT_2, IV_OUT_3};

  wire written = a.psel && a.penable && a.pready && a.pwrite && a.pstrb == '1;
  wire wipe = a.zeroize || written && a.paddr == COMMAND && a.pwdata[0];

  // Beside each block, these hold its byte lanes and whether it ends a message.
  localparam logic [17:0] unit_entry_public_bits = '1, unit_masks_public_bits = '1;
endmodule
