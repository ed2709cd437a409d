//! Compiles Verilog with Verilator into a shared library, and runs that inside this process, so that
//! a cycle costs a function call.

use std::ffi::{CStr, CString, c_char, c_void};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use libloading::Library;

use super::watchdog::Watchdog;
use super::{Layout, Simulator};
use crate::output::Scratch;
use crate::rtl::Rtl;
use crate::verilog::Module;
use crate::{Context, Result, cache, failed, output, process, progress, tools};

const RUNTIME: &str = include_str!("../../assets/sim/verilator_runtime.cpp");
const MODEL: &str = include_str!("../../assets/sim/verilator_model.cpp");
const LIMIT: Duration = process::minutes(30);

const VERILATOR_FLAGS: &str = "--cc --top-module bench --Mdir generated --no-timing --output-split 0 \
    --x-assign unique --x-initial unique --timescale 1ns/1ns -Wno-fatal -Wno-lint -Wno-style";
/// Flat code runs about three times as fast, but takes too long to compile once a design has
/// hundreds of S-boxes. Beyond `MOST_FLAT_INSTANCES`, the instances of a module share their code.
const FLAT: &str = "-O3";
const SHARED: &str = "-fno-inline -fno-gate -fno-dfg";
const MOST_FLAT_INSTANCES: usize = 100;
const CXX_FLAGS: &str = "-std=c++17 -w -fPIC -fvisibility=hidden -pthread";

type Failure = *const c_char;

pub struct Model {
    model: *mut c_void,
    cycle: unsafe extern "C" fn(*mut c_void, *mut u32) -> Failure,
    delete: unsafe extern "C" fn(*mut c_void),
    words: usize,
    watchdog: Watchdog,
}

// SAFETY: a model has a context of its own, and `&mut self` keeps it to one thread at a time.
unsafe impl Send for Model {}

impl Model {
    pub fn open(rtl: &Rtl, layout: &Layout, vcd: Option<&Path>) -> Result<Self> {
        let path = build(rtl, layout, vcd.is_some())?;
        let vcd = vcd
            .map(std::path::absolute)
            .transpose()
            .context("cannot find the waveform's folder")?;
        let vcd = CString::new(vcd.unwrap_or_default().as_os_str().as_bytes())
            .context("bad waveform path")?;
        // SAFETY: the library was built from verilator_model.cpp, whose functions have these types.
        // It is never unloaded, because it leaves thread-local destructors behind.
        unsafe {
            let library = Box::leak(Box::new(Library::new(&path).cannot("load", &path)?));
            let new: unsafe extern "C" fn() -> *mut c_void =
                *library.get(b"model_new").cannot("load", &path)?;
            let start: unsafe extern "C" fn(*mut c_void, *const c_char) -> Failure =
                *library.get(b"model_start").cannot("load", &path)?;
            let mut this = Self {
                cycle: *library.get(b"model_cycle").cannot("load", &path)?,
                delete: *library.get(b"model_delete").cannot("load", &path)?,
                model: new(),
                words: layout.words,
                watchdog: Watchdog::start("Verilator"),
            };
            outcome(this.watchdog.watch(|| start(this.model, vcd.as_ptr())))?;
            Ok(this)
        }
    }
}

/// # Safety
/// `failure` is null or a C string.
unsafe fn outcome(failure: Failure) -> Result<()> {
    if failure.is_null() {
        return Ok(());
    }
    Err(failed!("Verilator died: {}", unsafe { CStr::from_ptr(failure) }.to_string_lossy()))
}

impl Simulator for Model {
    fn cycle(&mut self, frame: &mut [u32]) -> Result<()> {
        assert_eq!(frame.len(), self.words);
        // SAFETY: the model is alive, and the frame is as long as the one it was built for.
        unsafe { outcome(self.watchdog.watch(|| (self.cycle)(self.model, frame.as_mut_ptr()))) }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the model is alive, and is not used again.
        unsafe { (self.delete)(self.model) }
    }
}

/// Puts registers before the core's inputs. The edge that loads a cycle's inputs is then the one
/// that ends the cycle before, and Verilator settles the logic once a cycle instead of three times.
fn bench(top: &str, layout: &Layout) -> String {
    let (inputs, outputs) = (32 * layout.input_words, 32 * (layout.words - layout.input_words));
    let mut connections = format!(".{}(clock)", layout.clock);
    for (port, pin) in &layout.ports {
        let (bus, low) = if port.is_input {
            ("held", 32 * pin.offset)
        } else {
            ("shown", 32 * pin.offset - inputs)
        };
        connections += &format!(",\n    .{}({bus}[{low} +: {}])", port.name, pin.width);
    }
    let mask: String = layout
        .ports
        .iter()
        .rev()
        .filter(|(port, _)| !port.is_input)
        .map(|(_, pin)| format!("{:0>1$}", "1".repeat(pin.width), 32 * pin.words().len()))
        .collect();
    let not_in_reset = 1 << (32 * layout.reset.offset);
    format!(
        "module bench (input clock, input [{inputs}-1:0] inputs, output [{outputs}-1:0] outputs);
  reg [{inputs}-1:0] held = {not_in_reset};
  wire [{outputs}-1:0] shown;
  always @(posedge clock) held <= inputs;
  assign outputs = shown & {outputs}'b{mask};
  {top} dut ({connections});
endmodule
"
    )
}

/// Verilator's headers and the C++ compiler, as a command, and a cache key for the pair.
fn compiler(traced: bool) -> Result<(Command, String)> {
    let verilator = fs::canonicalize(tools::find("verilator")?).context("cannot find Verilator")?;
    let include =
        verilator.ancestors().nth(2).unwrap_or(&verilator).join("share/verilator/include");
    let mut command = tools::command("c++")?;
    command.args(CXX_FLAGS.split(' ')).arg(format!("-DVM_TRACE={}", u8::from(traced)));
    let key = cache::key(
        [command.get_program()].into_iter().chain(command.get_args()).map(OsStrExt::as_bytes),
    );
    // Verilator counts by its version, which this header has, so builds outlast a move of the tools.
    let header = include.join("verilated_config.h");
    let version = fs::read_to_string(&header).cannot("read", &header)?;
    command.arg("-I").arg(&include).arg("-I").arg(include.join("vltstd"));
    Ok((command, cache::key([&key, &version, RUNTIME])))
}

fn runtime(traced: bool) -> Result<PathBuf> {
    let (mut compile, key) = compiler(traced)?;
    let entry = cache::sealed_entry(&format!("verilator/runtime-{key}"), |entry| {
        output::write(entry.join("runtime.cpp"), RUNTIME)?;
        process::run(compile.args(["-O1", "-c", "runtime.cpp"]).current_dir(entry), LIMIT).map(drop)
    });
    Ok(entry?.join("runtime.o"))
}

fn build(rtl: &Rtl, layout: &Layout, traced: bool) -> Result<PathBuf> {
    let bench = bench(&rtl.top, layout);
    let (mut compile, compiler_key) = compiler(traced)?;
    let level = if traced { "-O0" } else { "-O1" };
    let key = cache::key([
        &rtl.cache_key(),
        &bench,
        &compiler_key,
        MODEL,
        VERILATOR_FLAGS,
        FLAT,
        SHARED,
        level,
    ]);
    let entry = cache::sealed_entry(&format!("verilator/{}-{key}", rtl.top), |entry| {
        let _spinner = progress::spinner(format_args!("building {} with Verilator", rtl.top));
        let work = Scratch::new()?;
        rtl.write(&work.path().join("rtl"))?;
        output::write(work.path().join("bench.v"), &bench)?;
        let mut verilate = tools::command("verilator")?;
        verilate
            .args(VERILATOR_FLAGS.split_whitespace())
            .args(traced.then_some("--trace-vcd"))
            .arg("bench.v");
        let is_small = instances(&rtl.modules()?, &rtl.top, MOST_FLAT_INSTANCES).is_some();
        verilate.args(if is_small && !traced { FLAT } else { SHARED }.split(' '));
        verilate.args(rtl.files.keys().map(|name| format!("rtl/{name}")));
        process::run(verilate.current_dir(work.path()), LIMIT)?;

        output::write(work.path().join("model.cpp"), one_source(&work.path().join("generated"))?)?;
        compile.args(layout.cxx_macros());
        compile.args([level, "-shared", "-Igenerated", "model.cpp"]).arg(runtime(traced)?);
        process::run(compile.arg("-o").arg(entry.join("model.so")).current_dir(work.path()), LIMIT)
            .map(drop)
    });
    Ok(entry?.join("model.so"))
}

/// How many instances a module flattens to, itself included; `None` if that is over `most`.
fn instances(modules: &[Module], name: &str, most: usize) -> Option<usize> {
    let inner =
        modules.iter().filter(|module| module.name == name).flat_map(|module| &module.instances);
    let mut count = 1;
    for instance in inner {
        count += instances(modules, &instance.module, most.checked_sub(count)?)?;
    }
    (count <= most).then_some(count)
}

/// All the generated C++ as one file, so that Verilator's headers are read once. Code that runs only
/// at start-up goes last, where it is not optimised.
fn one_source(generated: &Path) -> Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(generated).cannot("list", generated)? {
        names.push(entry.cannot("list", generated)?.file_name().display().to_string());
    }
    names.sort();
    let includes = |slow| -> String {
        let chosen = names
            .iter()
            .filter(|name| name.ends_with(".cpp") && name.ends_with("__Slow.cpp") == slow);
        chosen.map(|name| format!("#include \"{name}\"\n")).collect()
    };
    Ok(format!("{MODEL}\n{}#pragma GCC optimize(\"O0\")\n{}", includes(false), includes(true)))
}
