//! A core's capabilities, as an ACVP client registers them to be sent vector sets.

use serde_json::{Value, json};

use super::nist_name;
use crate::catalogue::Core;
use crate::{Direction, Mode};

/// The longest CTR payload that ACVP lets a client declare, in bits.
const MAX_PAYLOAD_BITS: usize = 128;

pub fn registration(core: &Core) -> Value {
    let algorithm = |&mode: &Mode| {
        let runs =
            |direction: &Direction| core.directions.contains(&mode.cipher_direction(*direction));
        let mut algorithm = json!({
            "algorithm": format!("ACVP-AES-{}", nist_name(mode)),
            "revision": "1.0",
            "direction": Direction::ALL.into_iter().filter(runs).collect::<Vec<_>>(),
            "keyLen": core.key_bits,
        });
        if mode == Mode::Ctr {
            algorithm["payloadLen"] =
                json!([{ "min": 8, "max": MAX_PAYLOAD_BITS, "increment": 8 }]);
            for capability in ["incrementalCounter", "overflowCounter", "performCounterTests"] {
                algorithm[capability] = true.into();
            }
        }
        algorithm
    };
    let algorithms: Vec<_> = core.modes.iter().map(algorithm).collect();
    json!([{ "acvVersion": "1.0" }, { "isSample": true, "algorithms": algorithms }])
}
