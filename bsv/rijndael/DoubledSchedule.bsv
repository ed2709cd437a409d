// Rijndael's key schedule on the fly, a round key a cycle, forward or backward, in all nine sizes
// (Kuo, Figs. 4 and 5).
//
// The window at round r is the eight words from w[r * Nb] on, so it opens with round key r. One
// key stage slides it by four words, among which at most one is substituted. A wide block uses up
// to eight a round, so there are two stages in series, and the subkey selection takes the window
// that lies Nb words on.
package DoubledSchedule;

import Vector :: *;
import Columns :: *;
import Engine :: *;
import Field :: *;
import Round :: *;
import State :: *;
import SubUnits :: *;
import Unit :: *;

export Window, mkDoubledSchedule;

typedef Bit#(256) Window;

// What KeyExpansion does in making w[i] to w[i + 3]. Every length is even, so i is, and only the
// first or the third of them can be substituted.
typedef struct {
   Bool first;
   Bool third;
   Bool rotate;
   Byte constant;
} Recipe deriving (Bits);

function Recipe recipeAt(Integer nk, Integer i);
   function Bool substitutes(Integer word) = word >= nk && mod(word, nk == 6 ? 6 : 4) == 0;
   let place = substitutes(i + 2) ? i + 2 : i;
   let rotate = substitutes(place) && mod(place, nk) == 0;
   return Recipe { first: substitutes(i), third: substitutes(i + 2), rotate: rotate,
                   constant: rotate ? roundConstant(div(place, nk)) : 0 };
endfunction

typedef Bit#(TMul#(2, SizeOf#(Recipe))) Recipes;

// The recipes of the two stages, `done` rounds into a run. Going backward, a stage recovers the
// four words below its window by undoing the recipe of the words that lie Nk above those.
function Tuple2#(Recipe, Recipe) recipes(Sizes sizes, Direction direction, UInt#(4) done);
   function Recipes forSizes(Integer nk, Integer nb);
      let nr = max(nk, nb) + 6;
      function Recipes both(Integer i, Integer j) = pack(tuple2(recipeAt(nk, i), recipeAt(nk, j)));
      function Recipes forward(Integer r) = both(r * nb + 8, r * nb + 12);
      function Recipes backward(Integer r) = both((nr - r) * nb + nk - 4, (nr - r) * nb + nk - 8);
      Vector#(16, Recipes) up = genWith(compose(forward, min(nr - 1)));
      Vector#(16, Recipes) down = genWith(compose(backward, min(nr - 1)));
      return direction == Encrypt ? up[done] : down[done];
   endfunction
   function Recipes forKey(Integer nk) = byColumns(sizes.block, forSizes(nk));
   return unpack(byColumns(sizes.key, forKey));
endfunction

// One key stage: the four words after the window, or the four before it.
function Block keyStage(OneWay#(32) subWord, Size keySize, Direction direction, Recipe recipe, Window window);
   Vector#(8, Word) w = split(window);
   Bool forward = direction == Encrypt;

   // Each new word is the XOR of the word Nk away from it and a neighbour, which may be substituted.
   function Word away(Integer j, Integer nk) = forward ? w[8 - nk + j] : w[nk - 4 + j];
   function Word far(Integer j) = byColumns(keySize, away(j));
   // With Nk = 4 the neighbour of the lowest word to undo is itself being recovered.
   function Word below(Integer nk) = nk == 4 ? w[3] ^ w[2] : w[nk - 5];
   let nearFirst = forward ? w[7] : byColumns(keySize, below);
   let nearThird = forward ? (far(0) ^ far(1)) ^ w[7] : far(1);

   let substituted = subWord.apply(recipe.third ? nearThird : nearFirst);
   let temp = (recipe.rotate ? rotWord(substituted) : substituted) ^ {recipe.constant, 24'b0};

   let new0 = far(0) ^ (recipe.first ? temp : nearFirst);
   let new1 = far(1) ^ (forward ? new0 : far(0));
   let new2 = far(2) ^ (recipe.third ? temp : forward ? new1 : far(1));
   let new3 = far(3) ^ (forward ? new2 : far(2));
   return {new0, new1, new2, new3};
endfunction

function Window slide(Direction direction, Window window, Block made);
   return direction == Encrypt ? {window[127:0], made} : {made, window[255:128]};
endfunction

// The eight words that start `offset` words into `words`.
function Window windowAt(Bit#(n) words, Integer offset);
   let top = valueOf(n) - 1 - 32 * offset;
   return words[top : top - 255];
endfunction

module [Module] mkDoubledSchedule(Schedule#(Window, 256));
   Vector#(2, OneWay#(32)) subWord <- replicateM(mkSubWordFast);
   let loadSubWord <- mkSubWordSmall;

   method sizes(key) = Sizes { key: key.keySize, block: key.blockSize };

   // A short key is stretched to a whole window as it is loaded. That has its own SubWord, since a
   // key may come while a block has the two stages.
   method Window start(Key#(256) key);
      function Window rightAligned(Integer nk) = key.value >> (32 * (8 - nk));
      let given = byColumns(key.keySize, rightAligned);
      let made = keyStage(loadSubWord, key.keySize, Encrypt, recipeAt(4, 4), given);
      function Window stretched(Integer nk) = windowAt({given, made}, 8 - nk);
      return byColumns(key.keySize, stretched);
   endmethod

   method Window step(Sizes lengths, Direction direction, UInt#(4) done, Window from);
      match {.recipe0, .recipe1} = recipes(lengths, direction, done);
      let nearer = keyStage(subWord[0], lengths.key, direction, recipe0, from);
      let further = keyStage(subWord[1], lengths.key, direction, recipe1, slide(direction, from, nearer));

      function Window selected(Integer nb);
         return direction == Encrypt ? windowAt({from, nearer, further}, nb)
                                     : windowAt({further, nearer, from}, 8 - nb);
      endfunction
      return byColumns(lengths.block, selected);
   endmethod

   method roundKey(at) = at;
endmodule

endpackage
