//! Running the examples as their users do.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs};

/// A command for an example. `cargo test` builds the examples, but a filtered run leaves them missing or stale.
pub fn command(name: &'static str) -> Command {
    static FOUND: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut found = FOUND.lock().unwrap_or_else(|failed_build| failed_build.into_inner());
    Command::new(found.entry(name).or_insert_with(|| already_built(name).unwrap_or_else(|| build(name))))
}

/// The example beside this test's binary, if it is newer than every source that Cargo lists for it.
fn already_built(name: &str) -> Option<PathBuf> {
    let stem = env::current_exe().ok()?.parent()?.with_file_name("examples").join(name);
    let (program, list) = (stem.with_extension(env::consts::EXE_EXTENSION), stem.with_extension("d"));
    let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let (built, list) = (changed(&program)?, fs::read_to_string(list).ok()?.replace("\\ ", "\0"));
    let mut sources = list.split_once(": ")?.1.split_whitespace().map(|path| path.replace('\0', " "));
    sources.all(|path| changed(path.as_ref()).is_some_and(|time| time <= built)).then_some(program)
}

fn build(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--all-features", "--example", name, "--message-format", "json-render-diagnostics"]);
    let build = cargo.args((!cfg!(debug_assertions)).then_some("--release")).output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter::<serde_json::Value>();
    messages.find_map(|message| Some(message.unwrap()["executable"].as_str()?.into())).unwrap()
}

/// The exit status, standard output and standard error.
pub fn run(name: &'static str, arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    run_into(Stdio::piped(), name, arguments, input.as_ref())
}

/// The standard output of a run that must succeed.
pub fn output(name: &'static str, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let (status, out, error) = run(name, arguments, input);
    assert_eq!(status, 0, "{name} {arguments:?}: {error}");
    out
}

/// Each list of arguments must give status 2, and a message that holds the words beside it.
pub fn assert_refuses(name: &'static str, cases: &[(&[&str], &str)]) {
    for (arguments, named) in cases {
        let (status, out, error) = run(name, arguments, "");
        assert_eq!((status, &*out), (2, ""), "{name} {arguments:?}: {error}");
        assert!(error.contains(named), "{name} {arguments:?}: {error}");
    }
}

/// Runs it with nobody reading its output. It must succeed, and this is its standard error.
pub fn run_unread(name: &'static str, arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let (_, unread) = std::io::pipe().unwrap();
    let (status, _, error) = run_into(unread.into(), name, arguments, input.as_ref());
    assert_eq!(status, 0, "{name}: {error}");
    error
}

pub fn run_into(out: Stdio, name: &'static str, arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    let output = command(name).args(arguments).stdin(file).stdout(out).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
