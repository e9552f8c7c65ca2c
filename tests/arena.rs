//! A scratch folder to hold competitions in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Shell commands that give the answer `Theorem`, and a proof of `theorem.p`.
pub(crate) const THEOREM: &str = "echo '% SZS status Theorem for p'";
pub(crate) const PROOF: &str = "echo '% SZS output start Proof'; echo 'fof(a, axiom, p). fof(c, conjecture, p). \
     fof(end, plain, $false, inference(r, [], [a, inference(not, [status(cth)], [c])])).'; echo '% SZS output end Proof'";

/// It starts with the problems `theorem.p`, `non-theorem.p` and `unknown.p`.
pub(crate) struct Arena(TempDir);

impl Arena {
    pub(crate) fn new() -> Self {
        let arena = Self(tempfile::tempdir().unwrap());
        arena.write("theorem.p", "% Status : Theorem\nfof(a, axiom, p).\nfof(c, conjecture, p).\n");
        arena.write("non-theorem.p", "% Status : CounterSatisfiable\nfof(c, conjecture, p).\n");
        arena.write("unknown.p", "fof(c, conjecture, p | ~p).\n");
        fs::create_dir(arena.path("tmp")).unwrap();
        arena
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn program(&self, name: &str, script: &str) {
        self.write(name, script);
        fs::set_permissions(self.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Empty if there is no such file.
    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into()
    }

    /// Writes `cup.toml`: the head, FOF with these problems, and these shell scripts by name. A script has the
    /// problem as `$1` and the arena as `$2`. Most scripts guess, so there is a trial only if the head speaks of one.
    pub(crate) fn cup(&self, head: &str, problems: &[&str], scripts: &[(&str, &str)]) {
        let trial = if head.contains("trial") { "" } else { "trial = false\n" };
        let mut text = format!("{trial}{head}\n[[division]]\nname = 'FOF'\nproblems = {}\n", json!(problems));
        for (name, script) in scripts {
            let command = json!(["sh", "-c", script, "sh", "{problem}", "{dir}"]);
            text += &format!("[[entrant]]\nname = {}\ncommand = {command}\n", json!(name));
        }
        self.write("cup.toml", text);
    }

    /// Adds to the last table of `cup.toml`.
    pub(crate) fn amend(&self, lines: &str) {
        self.write("cup.toml", self.read("cup.toml") + lines + "\n");
    }

    /// `casc` with arguments that are separated by spaces.
    pub(crate) fn casc(&self, arguments: &str) -> Command {
        self.casc_under(&[], arguments)
    }

    /// The same as the last arguments of another command.
    pub(crate) fn casc_under(&self, before: &[&str], arguments: &str) -> Command {
        let words = [before, &[env!("CARGO_BIN_EXE_casc")]].concat();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).args(arguments.split(' '));
        command.current_dir(&self.0).env_remove("TPTP").env("TMPDIR", self.path("tmp"));
        command
    }

    pub(crate) fn start(&self, arguments: &str) -> Child {
        self.casc(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    pub(crate) fn stdout(&self, arguments: &str) -> String {
        succeed(&mut self.casc(arguments))
    }

    /// What a command that succeeds says on standard error.
    pub(crate) fn notes(&self, arguments: &str) -> String {
        let (code, _, notes) = reply(&mut self.casc(arguments));
        assert_eq!(code, 0, "{arguments}: {notes}");
        notes
    }

    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --format json"))).unwrap()
    }

    /// Runs `cup.toml`, and gives the first division's standings.
    pub(crate) fn run(&self) -> Value {
        self.json("run cup.toml --out run --jobs 4")["divisions"][0].take()
    }

    /// The message of a command that must be refused as bad input.
    pub(crate) fn refusal(&self, arguments: &str) -> String {
        refusal(&mut self.casc(arguments))
    }
}

/// The exit status, standard output and standard error.
pub(crate) fn reply(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap_or_else(|| panic!("{command:?}: {}: {errors}", output.status)), out, errors)
}

pub(crate) fn succeed(command: &mut Command) -> String {
    let (code, out, errors) = reply(command);
    assert_eq!(code, 0, "{command:?}: {errors}");
    out
}

pub(crate) fn refusal(command: &mut Command) -> String {
    let (code, _, message) = reply(command);
    assert_eq!(code, 2, "{command:?}: {message}");
    message
}

pub(crate) fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().unwrap()
}

/// One key of each item of a list.
pub(crate) fn each(value: &Value, list_key: &str, key: &str) -> Value {
    list(value, list_key).iter().map(|item| item[key].clone()).collect()
}

pub(crate) fn system<'a>(division: &'a Value, name: &str) -> &'a Value {
    list(division, "systems").iter().find(|system| system["name"] == name).unwrap()
}

/// A system's first attempt.
pub(crate) fn attempt<'a>(division: &'a Value, system: &str) -> &'a Value {
    list(division, "attempts").iter().find(|attempt| attempt["system"] == system).unwrap()
}

pub(crate) fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(name)
}

pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(30), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Whether any of the processes with these ids runs. A zombie does not.
pub(crate) fn any_runs(pids: &str) -> bool {
    let pids = pids.split_whitespace().collect::<Vec<_>>().join(",");
    assert!(!pids.is_empty());
    let states = Command::new("ps").args(["-o", "stat=", "-p", &pids]).output().unwrap().stdout;
    String::from_utf8(states).unwrap().split_whitespace().any(|state| !state.starts_with('Z'))
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Each figure is given by a JSON pointer without its first slash.
#[track_caller]
pub(crate) fn assert_figures(value: &Value, figures: &[(&str, f64)]) {
    for (path, expected) in figures {
        let found = value.pointer(&format!("/{path}")).and_then(Value::as_f64);
        assert!(found.is_some_and(|it| (it - expected).abs() < 1e-6), "{path} is {found:?}, not {expected}");
    }
}
