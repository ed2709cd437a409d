//! The core in four-state simulation, between cocotbext-axi's source and sink.

use bluedael::rtl::Rtl;
use bluedael::{Result, catalogue};
use serde_json::json;

use crate::peripherals::cocotb::passes;

#[test]
fn packets_match_another_gcm_under_other_peoples_drivers() -> Result<()> {
    let rtl = Rtl::shipped(catalogue::find("aes_gcm_stream")?)?;
    passes(&rtl, &json!({ "top": rtl.top, "modules": ["stream"] }), 2)
}
