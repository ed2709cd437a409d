//! What must not outlive the command: child processes and half-written files.
//!
//! Each is registered for as long as its guard lives. A signal, or [`abort`], ends them all.
//! Nothing can be done on SIGKILL, so a guardian process stands by to end the tools then.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

const GUARDIAN: &str = include_str!("../assets/cleanup/guardian.sh");

/// How long a tool has to stop its own children before it is killed.
const GRACE: Duration = Duration::from_secs(1);

enum Item {
    /// A tool with all that it started. SymbiYosys puts each solver in a process group of its own,
    /// but none leaves the session.
    Session(u32),
    Path(PathBuf),
}

type Items = BTreeMap<u64, Item>;

static ITEMS: Mutex<Items> = Mutex::new(BTreeMap::new());

fn items() -> MutexGuard<'static, Items> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // A signal that the caller ignores, as `nohup` does SIGHUP, stays ignored.
        let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = Signals::new(wanted).expect("these signals can be handled");
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                abort("interrupted", 128 + signal);
            }
        });
    });
    ITEMS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: with no new action, `sigaction` only fills in the plain struct that it is given.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

/// Unregisters its item when dropped.
pub struct Guard(u64);

impl Drop for Guard {
    fn drop(&mut self) {
        let mut items = items();
        if let Some(Item::Session(_)) = items.remove(&self.0) {
            tell_guardian(&items);
        }
    }
}

/// Creates and registers something in one step, which no signal can split.
fn register<T, E>(
    create: impl FnOnce() -> Result<T, E>,
    item: impl FnOnce(&T) -> Item,
) -> Result<(T, Guard), E> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let mut items = items();
    let created = create()?;
    let id = NEXT.fetch_add(1, Ordering::Relaxed);
    items.insert(id, item(&created));
    if let Item::Session(_) = items[&id] {
        tell_guardian(&items);
    }
    Ok((created, Guard(id)))
}

/// Creates a file or folder that is removed if the command is interrupted.
pub fn temporary<T: AsRef<Path>, E>(
    create: impl FnOnce() -> Result<T, E>,
) -> Result<(T, Guard), E> {
    register(create, |created| Item::Path(created.as_ref().to_owned()))
}

/// Starts a process in a session and a group of its own, which are killed if the command is.
pub fn spawn(command: &mut Command) -> io::Result<(Child, Guard)> {
    let start = || {
        let mut guardian = guardian();
        if guardian.is_none() {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", GUARDIAN]).env_clear().current_dir("/");
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            *guardian = Some(spawn_session(&mut shell)?);
        }
        spawn_session(command)
    };
    register(start, |child| Item::Session(child.id()))
}

fn spawn_session(command: &mut Command) -> io::Result<Child> {
    // SAFETY: `setsid` takes no pointers, and may be called between fork and exec. It fails only if
    // the command has been run before, and so calls it twice.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            Ok(())
        })
    }
    .spawn()
}

fn guardian() -> MutexGuard<'static, Option<Child>> {
    static PROCESS: Mutex<Option<Child>> = Mutex::new(None);
    PROCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn tell_guardian(items: &Items) {
    let line: String = sessions(items).iter().map(|session| format!("{session} ")).collect();
    if let Some(input) = guardian().as_mut().and_then(|guardian| guardian.stdin.as_mut()) {
        let _ = input.write_all(format!("{line}\n").as_bytes());
    }
}

fn sessions(items: &Items) -> Vec<u32> {
    let session = |item: &Item| match item {
        Item::Session(session) => Some(*session),
        Item::Path(_) => None,
    };
    items.values().filter_map(session).collect()
}

/// Runs a short action, such as two renames, that an interruption must not split. The action must
/// not start a process, or create or drop a temporary file.
pub fn uninterrupted<T>(action: impl FnOnce() -> T) -> T {
    let _held = items();
    action()
}

/// Asks process groups to end, with the sessions that they lead, and kills what is left of them a
/// moment later.
pub fn kill_groups(groups: &[u32]) {
    let signal_all = |signal| {
        // SAFETY: `kill` takes no pointers.
        let reached = |&process: &i32| unsafe { libc::kill(process, signal) } == 0;
        members(groups).into_iter().filter(reached).count()
    };
    signal_all(SIGTERM);
    for signal in [0, libc::SIGKILL] {
        let start = Instant::now();
        while signal_all(signal) > 0 && start.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// The living processes whose group or session is one of `leaders`.
fn members(leaders: &[u32]) -> Vec<i32> {
    let member = |entry: io::Result<fs::DirEntry>| {
        let entry = entry.ok()?;
        let process = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let [state, _parent, group, session, ..] = fields[..] else { return None };
        let is_led = |id: &str| id.parse().is_ok_and(|id| leaders.contains(&id));
        (state != "Z" && (is_led(group) || is_led(session))).then_some(process)
    };
    fs::read_dir("/proc").into_iter().flatten().filter_map(member).collect()
}

/// Ends the command at once, from any thread, leaving nothing behind.
pub fn abort(message: &str, status: i32) -> ! {
    // Holding the lock to the end stops other threads at their next use of a guard.
    let items = items();
    let _ = writeln!(io::stderr(), "error: {message}");
    kill_groups(&sessions(&items));
    for item in items.values() {
        if let Item::Path(path) = item {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
    }
    signal_hook::low_level::exit(status)
}
