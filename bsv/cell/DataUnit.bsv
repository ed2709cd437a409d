// The data unit (Mangard, Figs. 6 and 7): sixteen data cells with four S-boxes or with sixteen. It
// runs rounds of any kind, and knows nothing of key sizes.
package DataUnit;

import Vector :: *;
import CellMultipliers :: *;
import CellSboxes :: *;
import DataCell :: *;
import Engine :: *;
import Moment :: *;
import State :: *;
import Unit :: *;

export DataUnit(..), mkStandardDataUnit, mkFastDataUnit;

// Call at most one of `shiftLeft`, `substitute`, `mix` and `clear` in a cycle. `addKey` acts on
// its result.
(* always_ready *)
interface DataUnit;
   method Word leftColumn;

   // Each column named takes its right neighbour, the last one `entering`.
   method Action shiftLeft(Vector#(4, Bool) columns, Word entering);

   // SubBytes and ShiftRows, or their inverses: call it in every phase before the last, in order.
   method Action substitute(Direction direction, Phase phase);
   method Action mix(Direction direction);
   method Action addKey(Block key);
   method Action clear;

   // The key unit's use of the S-boxes: a word offered in a cycle without `substitute` is
   // `substituted` in the next.
   (* always_enabled *) method Action offer(Word word);
   method Word substituted;
endinterface

typedef Vector#(4, Byte) Row;

// How the state gets through the S-boxes: all that differs between the two data units.
interface Substitution;
   method Action step(Direction direction, Phase phase);
   method Word substituted;
endinterface

typedef Vector#(4, Vector#(4, DataCell)) Cells;  // by row, then by column

function Row stored(Vector#(4, DataCell) row);
   function Byte of(DataCell one) = one.stored;
   return map(of, row);
endfunction

function Action replace(Vector#(4, DataCell) row, Row bytes);
   function Action write(DataCell one, Byte x) = one.substitute(x);
   return joinActions(zipWith(write, row, bytes));
endfunction

// Row r after ShiftRows or InvShiftRows.
function Row shiftRow(Direction direction, Integer r, Row row);
   function Byte at(Integer c) = direction == Encrypt ? row[mod(c + r, 4)] : row[mod(c - r, 4)];
   return genWith(at);
endfunction

// Four S-boxes that serve a row of the state when given one, and the key unit otherwise.
interface SharedSboxes;
   method Action take(Direction direction, Row row);
   method Row result;
endinterface

module mkSharedSboxes#(Word keyWord)(SharedSboxes);
   (* hide *) let _sboxes <- mkCellSboxes;
   RWire#(Request#(32)) wanted <- mkRWire(reset_by noReset);

   (* fire_when_enabled, no_implicit_conditions *)
   rule advance;
      let served = fromMaybe(Request { direction: Encrypt, data: keyWord }, wanted.wget);
      _sboxes.advance(served.direction, served.data);
   endrule

   method Action take(Direction direction, Row row);
      wanted.wset(Request { direction: direction, data: concatenate(row) });
   endmethod

   method result = split(_sboxes.y);
endmodule

// The rows rotate downwards, from row 3 through the S-boxes into row 0. The barrel shifter below
// row 0 sees rows 3, 2 and 1 in phases 2, 3 and 4; row 0 comes last and needs no shift.
module mkRotation#(Cells cells, Word keyWord)(Substitution);
   let sboxes_0 <- mkSharedSboxes(keyWord);

   method Action step(Direction direction, Phase phase);
      let top = stored(cells[0]);
      Row shifted = phase < 2 ? top
                  : phase == 2 ? shiftRow(direction, 3, top)
                  : phase == 3 ? shiftRow(direction, 2, top)
                  : shiftRow(direction, 1, top);
      sboxes_0.take(direction, stored(cells[3]));
      replace(cells[0], sboxes_0.result);
      replace(cells[1], shifted);
      replace(cells[2], stored(cells[1]));
      replace(cells[3], stored(cells[2]));
   endmethod

   method substituted = concatenate(sboxes_0.result);
endmodule

// Every row has S-boxes of its own and a fixed shift. Row 0 shares its with the key unit.
module mkRowByRow#(Cells cells, Word keyWord)(Substitution);
   Vector#(4, SharedSboxes) sboxes = newVector;
   for (Integer r = 0; r < 4; r = r + 1)
      sboxes[r] <- mkSharedSboxes(r == 0 ? keyWord : concatenate(stored(cells[r])));

   method Action step(Direction direction, Phase phase);
      for (Integer r = 0; r < 4; r = r + 1) begin
         sboxes[r].take(direction, stored(cells[r]));
         if (phase == 1) replace(cells[r], shiftRow(direction, r, sboxes[r].result));
      end
   endmethod

   method substituted = concatenate(sboxes[0].result);
endmodule

module [Module] mkDataUnit#(Sboxes sboxes)(DataUnit);
   Cells cells <- replicateM(replicateM(mkDataCell));
   let multipliers <- mkCellMultipliers;
   Wire#(Word) keyWord <- mkBypassWire(reset_by noReset);
   (* hide *) Substitution _rows <- sboxes == FourSboxes ? mkRotation(cells, keyWord) : mkRowByRow(cells, keyWord);

   Vector#(4, Vector#(4, DataCell)) columns = transpose(cells);
   Vector#(16, DataCell) inOrder = concat(columns);

   method leftColumn = concatenate(stored(columns[0]));

   method Action shiftLeft(Vector#(4, Bool) moving, Word entering);
      for (Integer c = 0; c < 4; c = c + 1) begin
         Vector#(4, Byte) right = c == 3 ? split(entering) : stored(columns[c + 1]);
         for (Integer r = 0; r < 4; r = r + 1)
            if (moving[c]) cells[r][c].shiftLeft(right[r]);
      end
   endmethod

   method substitute = _rows.step;

   method Action mix(Direction direction);
      Vector#(16, Byte) products = split(multipliers.apply(direction, concatenate(concat(map(stored, columns)))));
      for (Integer i = 0; i < 16; i = i + 1) inOrder[i].mix(products[i]);
   endmethod

   method Action addKey(Block key);
      Vector#(16, Byte) bytes = split(key);
      for (Integer i = 0; i < 16; i = i + 1) inOrder[i].addKey(bytes[i]);
   endmethod

   method Action clear;
      for (Integer i = 0; i < 16; i = i + 1) inOrder[i].clear;
   endmethod

   method offer = keyWord._write;
   method substituted = _rows.substituted;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkStandardDataUnit(DataUnit);
   (* hide *) let _unit <- mkDataUnit(FourSboxes);
   return _unit;
endmodule

(* synthesize, default_clock_osc = "clk", no_default_reset *)
module [Module] mkFastDataUnit(DataUnit);
   (* hide *) let _unit <- mkDataUnit(SixteenSboxes);
   return _unit;
endmodule

endpackage
