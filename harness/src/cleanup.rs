//! What must not outlive the command: child processes and half-written files.
//!
//! Each is registered for as long as its guard lives. A signal, or [`abort`], ends them all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// How long a process group has to stop its own children before it is killed.
const GRACE: Duration = Duration::from_secs(1);

enum Item {
    Group(u32),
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
        items().remove(&self.0);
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
    Ok((created, Guard(id)))
}

/// Creates a file or folder that is removed if the command is interrupted.
pub fn temporary<T: AsRef<Path>, E>(
    create: impl FnOnce() -> Result<T, E>,
) -> Result<(T, Guard), E> {
    register(create, |created| Item::Path(created.as_ref().to_owned()))
}

/// Starts a process in a group of its own, which is killed if the command is interrupted.
pub fn spawn(command: &mut process::Command) -> std::io::Result<(process::Child, Guard)> {
    use std::os::unix::process::CommandExt;
    register(|| command.process_group(0).spawn(), |child| Item::Group(child.id()))
}

/// Runs a short action, such as two renames, that an interruption must not split. The action must
/// not start a process, or create or drop a temporary file.
pub fn uninterrupted<T>(action: impl FnOnce() -> T) -> T {
    let _held = items();
    action()
}

/// Asks process groups to end, and kills what is left of them a moment later.
pub fn kill_groups(groups: &[u32]) {
    let signal_all = |signal| {
        // SAFETY: `killpg` takes no pointers.
        let reached = |&&group: &&u32| unsafe { libc::killpg(group as i32, signal) } == 0;
        groups.iter().filter(reached).count()
    };
    let start = Instant::now();
    signal_all(SIGTERM);
    while signal_all(0) > 0 && start.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(10));
    }
    signal_all(libc::SIGKILL);
}

/// Ends the command at once, from any thread, leaving nothing behind.
pub fn abort(message: &str, status: i32) -> ! {
    use std::io::Write;
    // Holding the lock to the end stops other threads at their next use of a guard.
    let items = items();
    let _ = writeln!(std::io::stderr(), "error: {message}");
    let groups = items.values().filter_map(|item| match item {
        Item::Group(group) => Some(*group),
        Item::Path(_) => None,
    });
    kill_groups(&groups.collect::<Vec<_>>());
    for item in items.values() {
        if let Item::Path(path) = item {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
    }
    signal_hook::low_level::exit(status)
}
