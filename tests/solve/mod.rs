//! `casc solve`.

mod command;
mod induction;
mod propositional;
mod quantifiers;
mod smtlib;

use std::process::{Command, Output};

use crate::arena::Arena;

/// How many random cases a test takes: the usual number, times `CASC_SOLVE_SCALE`.
fn cases(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("CASC_SOLVE_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// The exit status and standard output.
fn said(output: Output) -> (i32, String) {
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn solve(arena: &Arena, name: &str, text: impl AsRef<[u8]>) -> (i32, String) {
    arena.write(name, text);
    said(arena.casc("solve").arg(name).output().unwrap())
}

/// What another solver says of a file.
fn ask(arena: &Arena, solver: &str, name: &str) -> (i32, String) {
    let words = Vec::from_iter(solver.split(' '));
    said(Command::new(words[0]).args(&words[1..]).arg(arena.path(name)).output().unwrap())
}

/// Clauses that put each pigeon into one of too few holes.
fn pigeons(holes: i32) -> Vec<Vec<i32>> {
    let sits = move |pigeon: i32, hole: i32| pigeon * holes + hole + 1;
    let somewhere = (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).collect());
    let pairs = (0..=holes).flat_map(|a| (0..a).map(move |b| (a, b)));
    let apart = pairs.flat_map(|(a, b)| (0..holes).map(move |hole| vec![-sits(a, hole), -sits(b, hole)]));
    somewhere.chain(apart).collect()
}

fn dimacs(variables: i32, prefix: &str, clauses: &[Vec<i32>]) -> String {
    let line = |clause: &Vec<i32>| String::from_iter(clause.iter().map(|it| format!("{it} "))) + "0\n";
    format!("p cnf {variables} {}\n{prefix}{}", clauses.len(), String::from_iter(clauses.iter().map(line)))
}
