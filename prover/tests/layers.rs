//! Arrows between the prover's modules point only down, no engine knows another, and no modules form a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may use those before it.
const LAYERS: [&str; 7] = ["logic", "learning", "input", "clauses", "proof", "engines", "portfolio"];

type Name = Vec<String>;
/// The paths that each module's code has.
type Modules = BTreeMap<Name, Vec<Name>>;

/// The paths in a source, with the braces of imports multiplied out. Comments and tests may use anything.
fn paths(source: &str) -> Vec<Name> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String = code.flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let (mut found, mut prefixes) = (Vec::new(), vec![String::new()]);
    let is_end = |it: char| !it.is_alphanumeric() && it != '_' && it != ':';
    for piece in code.split_inclusive(is_end) {
        let path = prefixes.last().unwrap().clone() + piece.trim_end_matches(is_end);
        if piece.ends_with("::{") {
            prefixes.push(path);
            continue;
        }
        if path.contains("::") && !path.ends_with(':') {
            found.push(path.split("::").map(String::from).collect());
        }
        if piece.ends_with('}') && prefixes.len() > 1 {
            prefixes.pop();
        }
    }
    found
}

fn read(folder: &Path, parent: &[String], modules: &mut Modules) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module =
            if ["mod", "lib"].contains(&name) { parent.into() } else { [parent, &[name.into()]].concat() };
        if path.is_dir() {
            read(&path, &module, modules);
        } else if path.extension() == Some("rs".as_ref()) && !["testing", "tests"].contains(&name) {
            modules.insert(module, paths(&fs::read_to_string(&path).unwrap()));
        }
    }
}

fn package(folder: &str) -> Modules {
    let mut modules = Modules::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &[], &mut modules);
    modules
}

/// The module that a path leads to. A name that a module hands on from its child belongs to the child.
fn target(modules: &Modules, from: &[String], path: &[String]) -> Option<Name> {
    let mut name = match path.iter().take_while(|part| *part == "super").count() {
        0 if path[0] == "crate" => path[1..].to_vec(),
        0 => return None,
        up => [&from[..from.len() - up], &path[up..]].concat(),
    };
    let mut item = None;
    while !modules.contains_key(&name) {
        item = name.pop();
    }
    let handed_on = modules[&name].iter().filter(|path| path.last() == item.as_ref());
    let child = handed_on.map(|path| [&name[..], &path[..1]].concat()).find(|it| modules.contains_key(it));
    child.or(Some(name))
}

fn imports(modules: &Modules) -> impl Iterator<Item = (&Name, Name)> {
    let paths = modules.iter().flat_map(|(from, paths)| paths.iter().map(move |path| (from, path)));
    paths.filter_map(|(from, path)| Some((from, target(modules, from, path)?)))
}

/// The imports that point up or to another engine.
fn offences(modules: &Modules) -> Vec<String> {
    let rank = |name: &Name| LAYERS.iter().position(|&it| name.first().is_some_and(|layer| layer == it));
    let is_forbidden = |(from, to): &(&Name, Name)| match (rank(from), rank(to)) {
        (Some(own), Some(other)) => {
            other > own || own == other && from[0] == "engines" && from.get(1) != to.get(1)
        }
        _ => !from.is_empty(),
    };
    imports(modules).filter(is_forbidden).map(|(from, to)| arrow(from, &to)).collect()
}

/// The arrows between siblings that lie on a circle.
fn circles(modules: &Modules) -> Vec<String> {
    let siblings = |(from, to): (&Name, Name)| {
        let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
        Some((from[..=fork].to_vec(), to[..=fork].to_vec()))
    };
    let mut arrows: BTreeSet<_> = imports(modules).filter_map(siblings).collect();
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = arrows.iter().cloned().unzip();
        let count = arrows.len();
        arrows.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if arrows.len() == count {
            return arrows.iter().map(|(from, to)| arrow(from, to)).collect();
        }
    }
}

fn arrow(from: &Name, to: &Name) -> String {
    format!("{} -> {}", from.join("::"), to.join("::"))
}

#[test]
fn no_import_points_up_or_to_another_engine() {
    let mut modules = package("src");
    assert_eq!(offences(&modules), [""; 0]);
    let source = "use crate::{proof::Steps, portfolio::{Task}}; use super::saturation::Options;";
    modules.insert(vec!["engines".into(), "new".into()], paths(source));
    let expected = ["engines::new -> portfolio::task", "engines::new -> engines::saturation::options"];
    assert_eq!(offences(&modules), expected);
}

#[test]
fn no_siblings_import_each_other_in_a_circle() {
    let folders = ["src", "solvers/src", "model-checker/src", "../casc/src"];
    assert_eq!(folders.map(|folder| circles(&package(folder))).concat(), [""; 0]);
    let mut modules = package("src");
    let options = ["engines", "saturation", "options"].map(String::from);
    modules.insert(options.into(), paths("use super::{Network, order};"));
    assert!(
        circles(&modules).contains(&"engines::saturation::options -> engines::saturation::guidance".into())
    );
}
