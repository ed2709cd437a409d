//! A simulator in a child process, whose standard input is a socket. For each cycle it reads the
//! input words and answers with the output words.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{self, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::{Layout, Simulator};
use crate::cleanup::{self, Guard};
use crate::process::read_log;
use crate::{Context, Error, Result, failed};

pub struct Child {
    name: &'static str,
    process: process::Child,
    _guard: Guard,
    socket: UnixStream,
    log: File,
    input_words: usize,
    patience: Duration,
}

impl Child {
    /// `patience` is how long one cycle may take.
    pub fn start(
        name: &'static str,
        mut command: Command,
        layout: &Layout,
        patience: Duration,
    ) -> Result<Self> {
        let mut start = || {
            let ((socket, theirs), log) = (UnixStream::pair()?, tempfile::tempfile()?);
            socket.set_read_timeout(Some(patience))?;
            command.stdin(OwnedFd::from(theirs)).stdout(log.try_clone()?).stderr(log.try_clone()?);
            let (process, _guard) = cleanup::spawn(&mut command)?;
            std::io::Result::Ok(Self {
                name,
                process,
                _guard,
                socket,
                log,
                input_words: layout.input_words,
                patience,
            })
        };
        start().context(format_args!("cannot start {name}"))
    }

    /// Lets the simulator finish its waveform and go, and kills it if it will not.
    fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let _ = self.socket.shutdown(Shutdown::Both);
        let start = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) {
            if start.elapsed() >= grace {
                let _ = self.process.kill();
            }
            thread::sleep(Duration::from_millis(2));
        }
        self.process.wait().ok()
    }

    fn explain(&mut self, cause: ErrorKind) -> Error {
        let name = self.name;
        if matches!(cause, ErrorKind::WouldBlock | ErrorKind::TimedOut) {
            self.end(Duration::ZERO);
            return failed!("{name} hangs: one cycle has taken over {:?}", self.patience);
        }
        let status =
            self.end(self.patience).map_or("no status".to_owned(), |status| status.to_string());
        let log = self.log.try_clone().ok().and_then(|log| read_log(log).ok()).unwrap_or_default();
        let last_words = log.lines().last().map(|line| format!(": {line}")).unwrap_or_default();
        failed!("{name} died ({status}){last_words}")
    }
}

impl Simulator for Child {
    fn cycle(&mut self, frame: &mut [u32]) -> Result<()> {
        let (inputs, outputs) = frame.split_at_mut(self.input_words);
        let request: Vec<_> = inputs.iter().map(|word| word.to_ne_bytes()).collect();
        let mut reply = vec![[0; 4]; outputs.len()];
        let exchanged = self.socket.write_all(request.as_flattened());
        let exchanged = exchanged.and_then(|()| self.socket.read_exact(reply.as_flattened_mut()));
        exchanged.map_err(|cause| self.explain(cause.kind()))?;
        outputs.iter_mut().zip(reply).for_each(|(word, bytes)| *word = u32::from_ne_bytes(bytes));
        Ok(())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end(self.patience);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verilog;

    fn first_cycle(script: &str, patience: Duration) -> Result<Vec<u32>> {
        let layout =
            Layout::new(&verilog::modules("module a(input clk, rst_n, output y); endmodule")?[0])?;
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let mut frame = vec![7, 0];
        Child::start("sh", command, &layout, patience)?.cycle(&mut frame).map(|()| frame)
    }

    #[test]
    fn an_answer_a_death_and_a_hang_are_told_apart() {
        let long = Duration::from_secs(60);
        assert_eq!(first_cycle("exec cat >&0", long), Ok(vec![7, 7]));
        assert_eq!(first_cycle("echo oops", long), Err(failed!("sh died (exit status: 0): oops")));
        let hung = first_cycle("exec sleep 60", Duration::from_millis(50));
        assert_eq!(hung, Err(failed!("sh hangs: one cycle has taken over 50ms")));
    }
}
