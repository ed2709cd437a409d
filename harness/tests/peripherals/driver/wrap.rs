//! Key wrap. `examples/litex` checks more of it against pyca/cryptography.

use super::*;

const KW: u32 = 0;
const KWP: u32 = 1;

/// Made by pyca/cryptography's `keywrap` under `pattern(1, 16)`, from `pattern(2, length)`.
const ANSWERS: [(u32, usize, &str); 5] = [
    (KW, 16, "43f09924ab850819cbc9761f83628c5794052e2c33622562"),
    (KW, 24, "2ad1fb95a572deb59437882600983f3396dffe224df54cda5f2b93e5a6e9a62e"),
    (KWP, 1, "300b9f75e0b99bb744384b064f398c4d"),
    (KWP, 8, "d577603aa224397edc1e9e5968fb4fc6"),
    (KWP, 10, "f0cfd7a704b062c9fcf264783d4afa534ac5ac4976157271"),
];

#[test]
fn wrapping_is_right_and_a_forgery_leaves_no_plaintext() {
    each_whole(on_a_bus, |driver| {
        same(driver.result("set_key", &pattern(1, 16))?, OK)?;
        for (kind, length, answer) in ANSWERS {
            let (plain, wrapped) = (pattern(2, length), hex::decode(answer).unwrap());
            let room = wrapped.len() - 8;
            let (result, written, _) = driver.transform(("wrap", kind), &plain, room + 8)?;
            same((result, &written), (OK, &wrapped))?;
            let (result, written, _) = driver.transform(("unwrap", kind), &wrapped, room)?;
            same((result, written), (OK, plain))?;
            let mut forged = wrapped;
            forged[length % 16] ^= 1;
            same(
                driver.transform(("unwrap", kind), &forged, room)?,
                (BAD_TAG, vec![], vec![0; room]),
            )?;
        }
        same(driver.refusals, 0)
    });
}

#[test]
fn wrapping_names_forbidden_lengths_and_wipes_after_a_fault() {
    each_whole(on_apb, |driver| {
        same(driver.transform(("wrap", KW), &[1; 16], 24)?, (NO_KEY, vec![], vec![0; 24]))?;
        for (call, kind, length) in [
            ("wrap", KW, 8),
            ("wrap", KW, 17),
            ("wrap", KWP, 0),
            ("unwrap", KW, 16),
            ("unwrap", KW, 25),
            ("unwrap", KWP, 8),
            ("unwrap", KWP, 0),
        ] {
            same(driver.transform((call, kind), &vec![1; length], 0)?.0, BAD_LENGTH)?;
        }
        same(driver.transform(("wrap", 2), &[1; 16], 24)?.0, UNSUPPORTED)?;
        same(driver.result("set_key", &pattern(1, 16))?, OK)?;
        driver.fault = Fault::ErrorAfter(100);
        let wrapped = hex::decode(ANSWERS[0].2).unwrap();
        same(driver.transform(("unwrap", KW), &wrapped, 16)?, (BUS_ERROR, vec![], vec![0; 16]))
    });
}
