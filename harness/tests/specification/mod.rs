//! The formal specification, with its real S-box and MixColumns, evaluated by the front end that
//! reads it in the proofs.

mod packets;
mod suite;

use std::fs;

use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::refmodel::Rijndael;
use bluedael::testing::shared;
use bluedael::vectors::cavp;
use bluedael::{Direction, Result, Size, assets, tools};

use crate::common::Noise;

/// Key, input and output.
type Row = [Vec<u8>; 3];

fn assert_trace_gives(rows: &[Row], direction: Direction) -> Result<()> {
    let work = Scratch::new()?;
    assets::extract("formal", work.path())?;
    let literal = |bytes: &[u8]| format!("{}'h{}", 8 * bytes.len(), hex::encode(bytes));
    let mut script = format!(
        "read_slang --top trace --unroll-limit 100000 -G KEY_BITS={} -G BLOCK_BITS={} -G DECRYPT=1'b{} \
         spec/fips197.sv spec/calls.sv spec/trace.sv lib/provenance.sv\nopt_clean\n",
        8 * rows[0][0].len(),
        8 * rows[0][1].len(),
        u8::from(direction == Direction::Decrypt),
    );
    for [key, input, _] in rows {
        script +=
            &format!("eval -set key {} -set block {} -show result\n", literal(key), literal(input));
    }
    output::write(work.path().join("eval.ys"), script)?;
    let log = process::run(
        tools::command("yosys")?.arg("eval.ys").current_dir(work.path()),
        minutes(10),
    )?;

    let results = log.lines().filter_map(|line| line.strip_prefix("Eval result: \\result = "));
    let bits = |[.., output]: &Row| {
        let digits: String = output.iter().map(|byte| format!("{byte:08b}")).collect();
        format!("{}'{digits}.", digits.len())
    };
    assert_eq!(results.collect::<Vec<_>>(), rows.iter().map(bits).collect::<Vec<_>>());
    Ok(())
}

#[test]
fn it_passes_nist_known_answers() -> Result<()> {
    let Some(folder) = shared("vectors/cavp") else { return Ok(()) };
    for bits in Size::ALL {
        let mut records = Vec::new();
        for name in ["GFSbox", "KeySbox"].map(|suite| format!("ECB{suite}{bits}.rsp")) {
            let text = fs::read_to_string(folder.join(&name)).unwrap();
            records.extend(cavp::File::parse(&text, &name, None).unwrap().records);
        }
        for direction in Direction::ALL {
            let chosen = records.iter().filter(|record| record.case.direction == direction);
            let row = |record: &cavp::Record| {
                [record.case.key.clone(), record.case.input.clone(), record.answer.clone().unwrap()]
            };
            assert_trace_gives(&chosen.map(row).collect::<Vec<_>>(), direction)?;
        }
    }
    Ok(())
}

/// Each key size and each block size comes up in each direction.
#[test]
fn it_agrees_with_the_reference_model() -> Result<()> {
    let mut noise = Noise(197);
    for (turn, direction) in Direction::ALL.into_iter().enumerate() {
        for (index, block) in Size::ALL.into_iter().enumerate() {
            let row = |_| {
                let key = noise.bytes(Size::ALL[(index + turn + 1) % 3].bytes());
                let input = noise.bytes(block.bytes());
                let mut output = input.clone();
                Rijndael::new(&key, block).unwrap().apply(direction, &mut output);
                [key, input, output]
            };
            assert_trace_gives(&(0..4).map(row).collect::<Vec<_>>(), direction)?;
        }
    }
    Ok(())
}
