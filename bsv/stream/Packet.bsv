// The beats of a packet, with bytes and lanes in FIPS-197's order.
package Packet;

import Chaining :: *;
import Engine :: *;

export Kind(..), Frame(..), Incoming(..), Outgoing(..);

typedef enum { Text, Associated, Header, Tag } Kind deriving (Bits, Eq, FShow);

// All of a beat but its data. It leaves as it came.
typedef struct {
   Kind kind;
   Keep keep;
   Bool last;
} Frame deriving (Bits, FShow);

typedef struct {
   Block data;
   Frame frame;
} Incoming deriving (Bits, FShow);

typedef struct {
   Block data;
   Bool rejected;  // the packet ends here, and is malformed or has a wrong tag
   Frame frame;
} Outgoing deriving (Bits, FShow);

endpackage
