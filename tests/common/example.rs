//! Running the examples as their users do.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;

/// A command for an example. Cargo does not tell a test where the examples are, nor always build them, so this asks
/// for a build: with the test's own profile and features, which leaves little or nothing to do.
fn command(name: &'static str) -> Command {
    static BUILT: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(|failed_build| failed_build.into_inner());
    Command::new(built.entry(name).or_insert_with(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--example", name, "--message-format", "json-render-diagnostics"]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        cargo.args(cfg!(feature = "reference").then_some("--features=reference"));
        cargo.args(cfg!(feature = "proptest").then_some("--features=proptest"));
        let build = cargo.output().unwrap();
        assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
        let mut messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter::<serde_json::Value>();
        messages.find_map(|message| Some(message.unwrap()["executable"].as_str()?.into())).unwrap()
    }))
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

fn run_into(out: Stdio, name: &'static str, arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    let output = command(name).args(arguments).stdin(file).stdout(out).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
