//! Arrows between the prover's modules point only down, and no engine knows another.

use std::fs;
use std::path::Path;

/// Each may use those before it.
const LAYERS: [&str; 6] = ["logic", "input", "clauses", "proof", "engines", "portfolio"];

/// The paths in the source of a module that it may not use. Its comments and its tests may use anything.
fn offences<'a>(module: &[&'a str], source: &'a str) -> Vec<&'a str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = code.map(|line| line.split("//").next().unwrap());
    let paths = code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_' && it != ':'));
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name).unwrap_or(usize::MAX);
    let is_forbidden = |path: &&'a str| {
        let parts: Vec<&str> = path.split("::").collect();
        let target = match parts.iter().take_while(|&&part| part == "super").count() {
            _ if parts.len() == 1 => return false,
            0 if parts[0] == "crate" => parts[1..].to_vec(),
            0 => return false,
            up => [&module[..module.len() - up], &parts[up..]].concat(),
        };
        let are_engines = target[0] == "engines" && module[0] == "engines";
        rank(target[0]) > rank(module[0]) || are_engines && target.get(1) != module.get(1)
    };
    paths.filter(is_forbidden).collect()
}

fn check(folder: &Path, module: &[&str]) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = if name == "mod" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            check(&path, &module);
        } else if !["lib", "testing", "tests"].contains(&name) {
            assert!(LAYERS.contains(&module[0]), "{} is in no layer", path.display());
            assert_eq!(offences(&module, &fs::read_to_string(&path).unwrap()), [""; 0], "{}", path.display());
        }
    }
}

#[test]
fn no_import_points_up_or_to_another_engine() {
    check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    for path in ["crate::portfolio::Task", "crate::Options", "crate::engines::", "super::super::saturation"] {
        let source = format!("use crate::proof::Steps;\nuse super::tptp;\nuse {path}{{}};");
        assert_eq!(offences(&["engines", "smt", "search"], &source), [path]);
    }
}
