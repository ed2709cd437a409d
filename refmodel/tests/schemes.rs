//! Checks GCM, GMAC, CCM, CMAC and XTS against RustCrypto's crates, and their rules against the standards.

use aes::cipher::consts::*;
use aes::cipher::{BlockCipher, BlockDecrypt, BlockEncrypt, KeyInit};
use aes::{Aes128, Aes192, Aes256};
use aes_gcm::{AeadInPlace, AesGcm};
use bluedael_refmodel::Scheme::{Ccm, Cmac, Gcm, Gmac, Xts};
use bluedael_refmodel::{Envelope, Lengths, Scheme, SchemeError, Size};
use cmac::Mac;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The crates take lengths as types, so this turns a number into one.
macro_rules! typed {
    ($number:expr, $name:ident in [$($type:ty),*], $body:expr) => {
        match $number {
            $(n if n == <$type as aes::cipher::Unsigned>::USIZE => { type $name = $type; $body })*
            n => panic!("no type stands for {n}"),
        }
    };
}

const GCM_IVS: [usize; 8] = [1, 8, 11, 12, 13, 16, 17, 60];

fn aead(cipher: impl AeadInPlace, envelope: &Envelope, text: &mut [u8]) -> Vec<u8> {
    cipher.encrypt_in_place_detached(envelope.nonce.into(), envelope.aad, text).unwrap().to_vec()
}

/// Encrypts the text, and gives a tag of at least `tag` bytes.
fn rust_crypto<C>(envelope: &Envelope, text: &mut [u8], tag: usize) -> Vec<u8>
where
    C: BlockCipher<BlockSize = U16> + BlockEncrypt + BlockDecrypt + KeyInit + Clone,
{
    let Envelope { scheme, key, nonce, aad } = *envelope;
    let aes = |key| C::new_from_slice(key).unwrap();
    match scheme {
        Gcm | Gmac => typed!(nonce.len(), N in [U1, U8, U11, U12, U13, U16, U17, U60], {
            aead(AesGcm::<C, N>::from(aes(key)), envelope, text)
        }),
        Ccm => typed!(nonce.len(), N in [U7, U8, U9, U10, U11, U12, U13], {
            typed!(tag, T in [U4, U6, U8, U10, U12, U14, U16], {
                aead(ccm::Ccm::<C, T, N>::from(aes(key)), envelope, text)
            })
        }),
        Cmac => {
            let mac = <cmac::Cmac<C> as Mac>::new_from_slice(key).unwrap();
            mac.chain_update(aad).finalize().into_bytes().to_vec()
        }
        Xts => {
            let (first, second) = key.split_at(key.len() / 2);
            let xts = xts_mode::Xts128::new(aes(first), aes(second));
            xts.encrypt_sector(text, nonce.try_into().unwrap());
            Vec::new()
        }
    }
}

/// Seals a message, holds the result to RustCrypto's, and opens it again.
fn check(envelope: &Envelope, plain: &[u8], tag_bytes: usize) -> (Vec<u8>, Vec<u8>) {
    let oracle = match envelope.key.len() / if envelope.scheme == Xts { 2 } else { 1 } {
        16 => rust_crypto::<Aes128>,
        24 => rust_crypto::<Aes192>,
        _ => rust_crypto::<Aes256>,
    };
    let (mut text, mut tag, mut expected) = (plain.to_vec(), vec![0; tag_bytes], plain.to_vec());
    envelope.seal(&mut text, &mut tag).unwrap();
    assert_eq!(tag, oracle(envelope, &mut expected, tag_bytes)[..tag_bytes]);
    assert_eq!(text, expected);
    envelope.open(&mut expected, &tag).unwrap();
    assert_eq!(expected, plain);
    (text, tag)
}

/// A scheme, a key, a nonce, associated data, text and the length of a tag.
type Case = (Scheme, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>, usize);

fn case() -> impl Strategy<Value = Case> {
    let bytes = |lengths: Vec<usize>| select(lengths).prop_flat_map(|n| vec(any::<u8>(), n));
    let up_to = |most: usize, present| (0..=if present { most } else { 0 }).collect::<Vec<_>>();
    select(&Scheme::ALL[..]).prop_flat_map(move |scheme| {
        let keys = if scheme == Xts { vec![32, 64] } else { Size::ALL.map(Size::bytes).to_vec() };
        let nonces = match scheme {
            Gcm | Gmac => GCM_IVS.to_vec(),
            _ => scheme.nonce_bytes().map(|bytes| bytes as usize).collect(),
        };
        let texts = if scheme == Xts { (16..=80).collect() } else { up_to(65, scheme.has_text()) };
        let tags: Vec<_> = (0..=16).filter(|&bytes| scheme.allows_tag(bytes)).collect();
        let aads = up_to(49, scheme.has_tag());
        (Just(scheme), bytes(keys), bytes(nonces), bytes(aads), bytes(texts), select(tags))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Default::default() })]

    #[test]
    fn schemes_match_rust_crypto((scheme, key, nonce, aad, text, tag) in case(), bit: Index) {
        let envelope = Envelope { scheme, key: &key, nonce: &nonce, aad: &aad };
        let (mut text, mut tag) = check(&envelope, &text, tag);
        if scheme.has_tag() {
            let bit = bit.index(8 * tag.len());
            tag[bit / 8] ^= 1 << (bit % 8);
            prop_assert_eq!(envelope.open(&mut text, &tag), Err(SchemeError::WrongTag));
            prop_assert!(text.iter().all(|&byte| byte == 0));
        }
    }
}

#[test]
fn ccm_codes_the_length_of_long_associated_data() {
    for length in [0xfeff, 0xff00, 0x10001] {
        let aad = vec![0xa5; length];
        check(&Envelope { scheme: Ccm, key: &[1; 16], nonce: &[2; 13], aad: &aad }, b"text", 8);
    }
}

#[test]
fn lengths_are_held_to_the_standards_limits() {
    use SchemeError::{AadLength, NonceLength, TextLength};
    let verdict = |scheme: Scheme, nonce, aad, text| {
        scheme.check(Lengths { nonce, aad, text, tag: if scheme == Xts { 0 } else { 16 } }).err()
    };
    for (scheme, nonce, most) in [
        (Gcm, 12, (1 << 36) - 32),
        (Gmac, 12, 0),
        (Ccm, 13, 0xffff),
        (Ccm, 12, 0xff_ffff),
        (Ccm, 8, (1 << 56) - 1),
        (Cmac, 0, 0),
        (Xts, 16, 1 << 24),
    ] {
        assert_eq!(verdict(scheme, nonce, 0, most), None);
        assert_eq!(verdict(scheme, nonce, 0, most + 1), Some(TextLength(scheme, nonce)));
    }
    assert_eq!(verdict(Xts, 16, 0, 15), Some(TextLength(Xts, 16)));
    assert_eq!(verdict(Xts, 16, 1, 16), Some(AadLength(Xts)));
    assert_eq!(verdict(Gcm, (1 << 61) - 1, (1 << 61) - 1, 0), None);
    assert_eq!(verdict(Gcm, 12, 1 << 61, 0), Some(AadLength(Gcm)));
    for (scheme, nonce) in [(Gcm, 0), (Gmac, 1 << 61), (Ccm, 6), (Ccm, 14), (Cmac, 1), (Xts, 15)] {
        assert_eq!(verdict(scheme, nonce, 0, 0), Some(NonceLength(scheme)));
    }
    let tags = |scheme: Scheme| (0..40).filter(|&n| scheme.allows_tag(n)).collect::<Vec<_>>();
    assert_eq!(tags(Gcm), [4, 8, 12, 13, 14, 15, 16]);
    assert_eq!(tags(Ccm), [4, 6, 8, 10, 12, 14, 16]);
    assert_eq!(tags(Cmac), Vec::from_iter(1..=16));
}

#[test]
fn xts_refuses_equal_keys_and_keys_of_192_bits() {
    let seal = |key: &[u8]| {
        Envelope { scheme: Xts, key, nonce: &[0; 16], aad: &[] }.seal(&mut [0; 16], &mut [])
    };
    assert_eq!(seal(&[7; 32]), Err(SchemeError::EqualKeys));
    assert_eq!(seal(&[7; 64]), Err(SchemeError::EqualKeys));
    assert_eq!(seal(&Vec::from_iter(0..48)), Err(SchemeError::KeyLength(Xts)));
    assert_eq!(seal(&Vec::from_iter(0..16)), Err(SchemeError::KeyLength(Xts)));
}
