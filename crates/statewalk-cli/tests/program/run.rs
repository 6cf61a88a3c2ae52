//! Starts the program in the samples' folder, and gathers what it prints.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// A 24-puzzle that no optimal search finishes.
pub(crate) const HOPELESS: &str = "17 1 20 9 16\n2 22 19 14 5\n15 21 0 3 24\n23 18 13 12 7\n10 8 6 4 11\n";

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// The program with `arguments`, which are split at spaces.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = piped(env!("CARGO_BIN_EXE_statewalk"));
    command.args(arguments.split_whitespace());
    command
}

/// As `command`, after `ulimit` with `limit`.
#[cfg(target_os = "linux")]
pub(crate) fn under_ulimit(limit: &str, arguments: &str) -> Command {
    after_shell(&format!("trap '' XFSZ; ulimit {limit}"), arguments)
}

/// As `command`, in place of a shell that has run `script`.
#[cfg(unix)]
pub(crate) fn after_shell(script: &str, arguments: &str) -> Command {
    let mut command = piped("sh");
    command.args(["-c", &format!("{script}; exec \"$0\" \"$@\"")]);
    command.arg(env!("CARGO_BIN_EXE_statewalk")).args(arguments.split_whitespace());
    command
}

fn piped(program: &str) -> Command {
    #[cfg(unix)]
    heed_interrupts();
    let mut command = Command::new(program);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/samples"));
    command.env("STATEWALK_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Tests that run in the background ignore Ctrl-C, and so would the program. A handler is not inherited.
#[cfg(unix)]
fn heed_interrupts() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    });
}

pub(crate) fn run(arguments: &str) -> Ran {
    run_on("", arguments)
}

/// Runs with `input` on standard input.
pub(crate) fn run_on(input: &str, arguments: &str) -> Ran {
    finish(&mut command(arguments), input)
}

pub(crate) fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().into()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let code = output.status.code();
        // As a shell reports it.
        #[cfg(unix)]
        let code =
            code.or(std::os::unix::process::ExitStatusExt::signal(&output.status).map(|signal| 128 + signal));
        Self { code: code.unwrap_or_else(|| panic!("{}: {err}", output.status)), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn records(&self, code: i32) -> Vec<Value> {
        assert_eq!(self.code, code, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn record(&self, code: i32) -> Value {
        let [record] = self.records(code).try_into().expect("one line");
        record
    }

    /// Status 2, no result, and a message with `words`.
    #[track_caller]
    pub(crate) fn assert_refused(&self, words: &str) {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(words), "no {words:?} in {:?}", self.err);
    }

    #[track_caller]
    pub(crate) fn assert_prints(&self, code: i32, words: &str) {
        assert_eq!(self.code, code, "{}", self.err);
        assert!(self.out.contains(words), "no {words:?} in:\n{}", self.out);
    }
}
