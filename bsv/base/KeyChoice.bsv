// Which keys a generator's engine is to take. Each generator exports this one type as KeySizes.
package KeyChoice;

export KeyChoice(..);

// AllKeySizes is another name for AllSizes. Compare with ==, to which they are the same.
typedef enum { Only128, AllSizes, AllKeySizes } KeyChoice;

instance Eq#(KeyChoice);
   function Bool \== (KeyChoice a, KeyChoice b);
      case (a) matches
         Only128: return b matches Only128 ? True : False;
         default: return b matches Only128 ? False : True;
      endcase
   endfunction
endinstance

endpackage
