//! Simulators and solvers that hang, die, are damaged or are killed.

use super::*;

/// Takes a key, whose first byte picks what goes wrong next.
const BROKEN: &[u8] =
    b"module bluedael_aes_round(input clk, rst_n, key_valid, in_valid, input [255:0] key_data,
  input [127:0] in_data, output key_ready, in_ready, out_valid, output reg [127:0] out_data);
  assign {key_ready, in_ready, out_valid} = 3'b100;
  always @(posedge clk) if (key_valid) case (key_data[255:248])
    1: $finish;
    2: while (key_valid) out_data = out_data + $random;
  endcase
endmodule";

#[test]
fn a_core_or_simulator_that_hangs_or_dies_says_so() -> Result<()> {
    let folder = folder_with(&[("rtl/aes_round/broken.v", BROKEN)])?;
    assets::extract("catalogue", &folder.path().join("catalogue"))?;
    for (byte, words) in
        [("00", "the core hangs: in_ready"), ("01", "Verilator died"), ("02", "Verilator hangs")]
    {
        let mut command = bluedael(
            &folder,
            &format!("encrypt --core aes_round --mode ecb -o out --key {byte:0<32}"),
        );
        assert_error(
            command.env("BLUEDAEL_ROOT", folder.path()).env("BLUEDAEL_SIM_TIMEOUT", "1"),
            1,
            words,
        );
        assert_eq!(names(folder.path()), ["catalogue", "rtl"]);
    }
    Ok(())
}

/// Copies the shared cache's builds of a core, cuts them short, and encrypts with the copies.
fn a_damaged_build_is_made_again(simulator: &str, program: &str) -> Result<()> {
    let folder = Scratch::new()?;
    let line = format!("encrypt --core aes128_round_enc --mode ecb --key KEY --sim {simulator} -o");
    succeed(&folder, &format!("{line} sound"))?;
    let (shared, own) = (cache::folder()?, folder.path().join("cache"));
    fs::create_dir_all(own.join(simulator)).unwrap();
    for name in names(&shared).iter().filter(|name| *name != simulator) {
        symlink(shared.join(name), own.join(name)).unwrap();
    }
    for name in names(&shared.join(simulator)) {
        let (from, to) = (shared.join(simulator).join(&name), own.join(simulator).join(&name));
        if !name.contains("aes128_round_enc-") {
            symlink(from, to).unwrap();
        } else if let Ok(seal) = fs::read(from.join(".complete")) {
            output::write(to.join(".complete"), seal)?;
            fs::copy(from.join(program), to.join(program)).unwrap();
            fs::File::options().write(true).open(to.join(program)).unwrap().set_len(9000).unwrap();
        }
    }
    let mut again = bluedael(&folder, &format!("{line} again"));
    process::run(again.env("BLUEDAEL_CACHE", own), minutes(20))?;
    assert_eq!(read(&folder, "again"), read(&folder, "sound"));
    Ok(())
}

#[test]
fn a_damaged_verilator_build_is_made_again() -> Result<()> {
    a_damaged_build_is_made_again("verilator", "model.so")
}

#[test]
#[ignore = "links a Bluesim program twice"]
fn a_damaged_bluesim_build_is_made_again() -> Result<()> {
    if have("bsc") { a_damaged_build_is_made_again("bluesim", "bluesim") } else { Ok(()) }
}

#[test]
fn a_timeout_ends_a_tool_and_its_children() -> Result<()> {
    let folder = Scratch::new()?;
    let mut tool = Command::new("sh");
    tool.args(["-c", "(trap '' TERM; while :; do touch alive; sleep 0.05; done) & wait"])
        .current_dir(folder.path());
    let error = process::run(&mut tool, Duration::from_secs(1)).unwrap_err();
    assert!(error.to_string().contains("sh did not finish in 1 s"), "{error}");
    fs::remove_file(folder.path().join("alive")).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(names(folder.path()), [""; 0]);
    Ok(())
}

/// Stands for SymbiYosys: it puts a solver, which will not stop when asked, in a group of its own.
const STUBBORN: &str = r#"#!/bin/bash
set -m
sh -c 'trap "" TERM; echo $$ > "$BLUEDAEL_TOOLS/solver"; exec sleep 120' &
wait
"#;

#[track_caller]
fn wait_for<T>(what: &str, poll: impl Fn() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match poll() {
            Some(found) => return found,
            None => assert!(start.elapsed() < minutes(1), "waited in vain for {what}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn no_solver_outlives_a_killed_proof() -> Result<()> {
    for signal in [libc::SIGTERM, libc::SIGKILL] {
        let folder = folder_with(&[("bin/sby", STUBBORN.as_bytes())])?;
        let path = |name| folder.path().join(name);
        fs::set_permissions(path("bin/sby"), fs::Permissions::from_mode(0o755)).unwrap();
        symlink(tools::find("yosys")?, path("bin/yosys")).unwrap();
        let mut command = bluedael(&folder, "prove aes128_round_enc -j 1");
        command.env("BLUEDAEL_TOOLS", folder.path()).env("TMPDIR", folder.path());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let solver: u32 =
            wait_for("a solver", || fs::read_to_string(path("solver")).ok()?.trim().parse().ok());
        // SAFETY: `kill` takes no pointers.
        assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
        child.wait().unwrap();
        wait_for("the solver to end", || {
            let stat = fs::read_to_string(format!("/proc/{solver}/stat"));
            (!stat.is_ok_and(|stat| !stat.contains(") Z "))).then_some(())
        });
    }
    Ok(())
}
