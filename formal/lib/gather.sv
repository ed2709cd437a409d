// bsc numbers the registers and instances of a vector in their names. This is the one macro of glue:
//   `GATHER(into, from, below, head, tail)  assigns into[i] = dut.<head><i><tail>, for from <= i < below <= 140.
`define GATHER_ONE(into, tens, from, below, head, digit, tail) \
  if (tens + digit >= from && tens + digit < below) assign into[tens+digit] = dut.head``digit``tail;
`define GATHER_TEN(v, t, f, b, h, s) \
  `GATHER_ONE(v, t, f, b, h, 0, s) `GATHER_ONE(v, t, f, b, h, 1, s) `GATHER_ONE(v, t, f, b, h, 2, s) \
  `GATHER_ONE(v, t, f, b, h, 3, s) `GATHER_ONE(v, t, f, b, h, 4, s) `GATHER_ONE(v, t, f, b, h, 5, s) \
  `GATHER_ONE(v, t, f, b, h, 6, s) `GATHER_ONE(v, t, f, b, h, 7, s) `GATHER_ONE(v, t, f, b, h, 8, s) \
  `GATHER_ONE(v, t, f, b, h, 9, s)
`define GATHER(v, f, b, h, s) \
  `GATHER_TEN(v, 0, f, b, h, s) `GATHER_TEN(v, 10, f, b, h``1, s) `GATHER_TEN(v, 20, f, b, h``2, s) \
  `GATHER_TEN(v, 30, f, b, h``3, s) `GATHER_TEN(v, 40, f, b, h``4, s) `GATHER_TEN(v, 50, f, b, h``5, s) \
  `GATHER_TEN(v, 60, f, b, h``6, s) `GATHER_TEN(v, 70, f, b, h``7, s) `GATHER_TEN(v, 80, f, b, h``8, s) \
  `GATHER_TEN(v, 90, f, b, h``9, s) `GATHER_TEN(v, 100, f, b, h``10, s) `GATHER_TEN(v, 110, f, b, h``11, s) \
  `GATHER_TEN(v, 120, f, b, h``12, s) `GATHER_TEN(v, 130, f, b, h``13, s)
