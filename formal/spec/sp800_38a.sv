// The modes of NIST SP 800-38A, section 6, for one block. `chain` is the IV for a message's first
// block and the previous block's `next_chain` after that; CTR's is the counter block T_j.
package sp800_38a;
  localparam logic [2:0] ECB = 0, CBC = 1, CFB = 2, OFB = 3, CTR = 4;
  typedef struct packed {
    logic [2:0] mode;
    logic decrypt;
  } operation;
  typedef logic [127:0] block;

  // Whether the block goes through the inverse cipher function.
  function automatic logic uses_inverse(operation op);
    return op.decrypt && (op.mode == ECB || op.mode == CBC);
  endfunction

  function automatic block cipher_input(operation op, block chain, block text);
    case (op.mode)
      ECB: return text;
      CBC: return op.decrypt ? text : text ^ chain;
      default: return chain;
    endcase
  endfunction

  function automatic block output_text(operation op, block chain, block text, block cipher_output);
    case (op.mode)
      ECB: return cipher_output;
      CBC: return op.decrypt ? cipher_output ^ chain : cipher_output;
      default: return text ^ cipher_output;
    endcase
  endfunction

  // The next chaining value is the XOR of a share of the input text and a share of the output text:
  // the ciphertext in CBC and CFB; in OFB the cipher's output, which is the XOR of the two texts.
  function automatic block next_chain_from_input(operation op, block chain, block text);
    case (op.mode)
      ECB: return chain;
      CBC, CFB: return op.decrypt ? text : '0;
      OFB: return text;
      default: return chain + 1'b1;
    endcase
  endfunction

  function automatic logic next_chain_has_output(operation op);
    return op.mode == OFB || !op.decrypt && (op.mode == CBC || op.mode == CFB);
  endfunction
endpackage
