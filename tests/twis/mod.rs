//! `casc twis`, and the families of timed agents.

mod check;
mod families;
mod language;

use serde_json::Value;

use crate::arena::{Arena, reply};

const COURIER: &str = include_str!("../../prover/model-checker/models/courier.twis");

/// The exit status, standard output and standard error of `casc twis` on a model.
fn twis(model: impl AsRef<[u8]>, arguments: &[&str]) -> (i32, String, String) {
    let arena = Arena::new();
    arena.write("m.twis", model);
    reply(arena.casc("twis m.twis").args(arguments))
}

/// What the JSON says of each formula.
fn reports(model: &str, arguments: &[&str]) -> Vec<Value> {
    let (_, out, errors) = twis(model, &[arguments, &["--format", "json"]].concat());
    let mut all: Value = serde_json::from_str(&out).unwrap_or_else(|_| panic!("{errors}"));
    serde_json::from_value(all["formulae"].take()).unwrap()
}

/// The bound of a formula's shortest witness, up to 8.
fn shortest(model: &str, formula: &str) -> Option<u64> {
    let report = reports(model, &["--formula", formula, "--bound", "8"]).remove(0);
    assert_eq!(report["stopped"], Value::Null);
    report["bound"].as_u64()
}
