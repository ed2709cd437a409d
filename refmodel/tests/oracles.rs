//! Checks the model against other people's implementations.

use aes::cipher::consts::U16;
use aes::cipher::{
    AsyncStreamCipher, BlockCipher, BlockDecrypt, BlockDecryptMut, BlockEncrypt, BlockEncryptMut,
    KeyInit, KeyIvInit, StreamCipher,
};
use bluedael_refmodel::schedule::Schedule;
use bluedael_refmodel::{Chain, Direction, Error, Mode, Rijndael, Size, Stage, field, steps};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn sized() -> impl Strategy<Value = Vec<u8>> {
    select(&Size::ALL[..]).prop_flat_map(|size| vec(any::<u8>(), size.bytes()))
}

/// Random, but often about to carry through any number of bytes.
fn iv() -> impl Strategy<Value = [u8; 16]> {
    (any::<u128>(), 0..=128u32)
        .prop_map(|(iv, ones)| (iv | u128::MAX.unbounded_shr(ones) & !1).to_be_bytes())
}

fn rust_crypto<C>(mode: Mode, direction: Direction, key: &[u8], iv: &[u8; 16], text: &mut [u8])
where
    C: BlockCipher<BlockSize = U16> + BlockEncrypt + BlockDecrypt + KeyInit,
{
    use Direction::{Decrypt, Encrypt};
    let cipher = C::new_from_slice(key).unwrap();
    let (key, iv) = (key.into(), iv.into());
    let blocks = text.chunks_exact_mut(16).map(aes::Block::from_mut_slice);
    match (mode, direction) {
        (Mode::Ecb, Encrypt) => blocks.for_each(|block| cipher.encrypt_block(block)),
        (Mode::Ecb, Decrypt) => blocks.for_each(|block| cipher.decrypt_block(block)),
        (Mode::Cbc, Encrypt) => {
            let mut chain = cbc::Encryptor::<C>::new(key, iv);
            blocks.for_each(|block| chain.encrypt_block_mut(block));
        }
        (Mode::Cbc, Decrypt) => {
            let mut chain = cbc::Decryptor::<C>::new(key, iv);
            blocks.for_each(|block| chain.decrypt_block_mut(block));
        }
        (Mode::Cfb, Encrypt) => cfb_mode::Encryptor::<C>::new(key, iv).encrypt(text),
        (Mode::Cfb, Decrypt) => cfb_mode::Decryptor::<C>::new(key, iv).decrypt(text),
        (Mode::Ofb, _) => ofb::Ofb::<C>::new(key, iv).apply_keystream(text),
        (Mode::Ctr, _) => ctr::Ctr128BE::<C>::new(key, iv).apply_keystream(text),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(197), failure_persistence: None, ..Default::default() })]

    #[test]
    fn modes_match_rust_crypto(
        key in sized(),
        iv in iv(),
        mode in select(&Mode::ALL[..]),
        direction in select(&Direction::ALL[..]),
        mut text in vec(any::<u8>(), 0..100),
        first_blocks in 0..4usize,
    ) {
        if !mode.is_stream() {
            text.truncate(text.len() / 16 * 16);
        }
        let mut expected = text.clone();
        let oracle = match key.len() {
            16 => rust_crypto::<aes::Aes128>,
            24 => rust_crypto::<aes::Aes192>,
            _ => rust_crypto::<aes::Aes256>,
        };
        oracle(mode, direction, &key, &iv, &mut expected);

        // Part of the way through, suspend the message and resume it from its IV.
        let cipher = Rijndael::aes(&key)?;
        let split = 16 * first_blocks.min(text.len() / 16);
        let mut first = Chain::new(cipher.clone(), mode, direction, if mode == Mode::Ecb { &[] } else { &iv })?;
        first.process(&mut text[..split])?;
        Chain::new(cipher, mode, direction, first.iv())?.process(&mut text[split..])?;
        prop_assert_eq!(text, expected);
    }

    #[test]
    fn nine_sizes_match_simple_rijndael(key in sized(), block in sized()) {
        let oracle = simple_rijndael::rijndael::Rijndael::new(&key, block.len()).unwrap();
        let cipher = Rijndael::new(&key, Size::from_bytes(block.len()).unwrap())?;
        let (mut encrypted, mut decrypted) = (block.clone(), block.clone());
        cipher.encrypt(&mut encrypted);
        cipher.decrypt(&mut decrypted);
        prop_assert_eq!(encrypted, oracle.encrypt(&block).unwrap());
        prop_assert_eq!(decrypted, oracle.decrypt(&block).unwrap());
    }

    #[test]
    fn steps_make_the_aes_crates_rounds(state: [u8; 16], key: [u8; 16]) {
        let (mut ours, mut theirs) = (state, state.into());
        steps::sub_bytes(&mut ours);
        steps::shift_rows(&mut ours);
        steps::mix_columns(&mut ours);
        steps::add_round_key(&mut ours, &key);
        aes::hazmat::cipher_round(&mut theirs, &key.into());
        prop_assert_eq!(&ours[..], &theirs[..]);

        steps::inv_sub_bytes(&mut ours);
        steps::inv_shift_rows(&mut ours);
        steps::inv_mix_columns(&mut ours);
        steps::add_round_key(&mut ours, &key);
        aes::hazmat::equiv_inv_cipher_round(&mut theirs, &key.into());
        prop_assert_eq!(&ours[..], &theirs[..]);
    }

    #[test]
    fn the_schedule_runs_backward(key in sized(), block in select(&Size::ALL[..])) {
        let forward = Schedule::forward(&key, block)?;
        let backward = Schedule::backward(forward.last_words(), block)?;
        prop_assert_eq!(backward.words(), forward.words());
    }

    #[test]
    fn decryption_retraces_encryption(key in sized(), mut block in sized()) {
        let cipher = Rijndael::new(&key, Size::from_bytes(block.len()).unwrap())?;
        let mut there = vec![block.clone()];
        cipher.trace(Direction::Encrypt, &mut block, |step| there.push(step.state.to_vec()));
        prop_assert_eq!(there.len(), 4 * cipher.schedule().rounds() + 1);
        let mut back = vec![block.clone()];
        cipher.trace(Direction::Decrypt, &mut block, |step| back.insert(0, step.state.to_vec()));
        prop_assert_eq!(there, back);
    }
}

#[test]
fn every_element_but_zero_has_an_inverse() {
    assert_eq!(field::inverse(0), 0);
    assert!((1..=255).all(|a| field::multiply(a, field::inverse(a)) == 1));
    assert!((0..=255).all(|a| field::inv_sbox(field::sbox(a)) == a));
}

#[test]
fn the_first_round_is_that_of_fips_197_appendix_b() -> Result<(), Error> {
    let cipher = Rijndael::aes(&0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes())?;
    let mut round = Vec::new();
    cipher.trace(
        Direction::Encrypt,
        &mut 0x3243f6a8885a308d313198a2e0370734_u128.to_be_bytes(),
        |step| {
            if step.round == 1 {
                assert_eq!(hex::encode(step.round_key), "a0fafe1788542cb123a339392a6c7605");
                round.push((step.stage, u128::from_be_bytes(step.state.try_into().unwrap())));
            }
        },
    );
    let expected = [
        (Stage::SubBytes, 0xd42711aee0bf98f1b8b45de51e415230),
        (Stage::ShiftRows, 0xd4bf5d30e0b452aeb84111f11e2798e5),
        (Stage::MixColumns, 0x046681e5e0cb199a48f8d37a2806264c),
        (Stage::AddRoundKey, 0xa49c7ff2689f352b6b5bea43026a5049),
    ];
    assert_eq!(round, expected);
    Ok(())
}

#[test]
fn wrong_lengths_are_errors() -> Result<(), Error> {
    assert_eq!(Rijndael::aes(&[0; 20]).err(), Some(Error::KeyLength));
    let start =
        |mode, iv: &[u8]| Chain::new(Rijndael::aes(&[0; 16])?, mode, Direction::Encrypt, iv);
    assert_eq!(start(Mode::Ecb, &[0; 16]).err(), Some(Error::IvLength));
    assert_eq!(start(Mode::Ctr, &[0; 12]).err(), Some(Error::IvLength));
    assert_eq!(start(Mode::Cbc, &[0; 16])?.process(&mut [0; 17]), Err(Error::PartialBlock));
    let mut stream = start(Mode::Ctr, &[0; 16])?;
    stream.process(&mut [0; 17])?;
    assert_eq!(stream.process(&mut [0; 16]), Err(Error::Ended));
    Ok(())
}
