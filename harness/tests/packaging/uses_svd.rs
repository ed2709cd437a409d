//! A program on the crate that svd2rust makes of `suite_apb.svd`, with memory for a peripheral.

fn main() {
    let mut words = [0u32; 32];
    let aes = unsafe { &*words.as_mut_ptr().cast::<suite_apb::aes::RegisterBlock>() };
    aes.ctrl().write(|w| w.scheme().gcm().key_len().bits256().decrypt().set_bit());
    aes.context(7).write(|w| unsafe { w.word().bits(0x1234_5678) });
    aes.irq_status().write(|w| w.zeroized().clear_bit_by_one());
    // A change to one flag must not write back, and so clear, another that is set.
    aes.irq_status().modify(|_, w| w.done().clear_bit_by_one());
    println!("{:#x} {:#x} {:#x}", words[0x08 / 4], words[0x7c / 4], words[0x28 / 4]);
}
