// What the two directions share. Byte 0 of a beat is in bits 7:0, and a field goes out with its most
// significant byte first.
localparam [1:0] KIND_TEXT = 0, KIND_ASSOCIATED = 1, KIND_HEADER = 2, KIND_TAG = 3;
localparam [15:0] ETHERTYPE = {8'he5, 8'h88};
localparam [6:0] ADDRESS_BYTES = 12;
localparam [6:0] SHORT_LIMIT = 48;  // the SecTAG gives the length of data shorter than this

function [31:0] swapped(input [31:0] field);
    swapped = {field[7:0], field[15:8], field[23:16], field[31:24]};
endfunction

function [63:0] sci_lanes(input [63:0] field);
    sci_lanes = {swapped(field[31:0]), swapped(field[63:32])};
endfunction

// Version 0, no ES, an explicit SCI and no SCB; then E and C, and the association number.
function [7:0] tci(input encrypted, input [1:0] number);
    tci = {4'b0010, encrypted, encrypted, number};
endfunction

function [4:0] at_most(input [4:0] limit, input [6:0] count);
    at_most = count < {2'd0, limit} ? count[4:0] : limit;
endfunction
