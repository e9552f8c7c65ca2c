//! What an imported division is called, if the user does not say.

use std::collections::HashSet;
use std::path::Path;

use crate::journal::Division;

const UNNAMED: &str = "Table";

/// The division that a file's name tells of, as those of CASC's tables do, or else that of its folder.
pub(crate) fn told_by(path: &Path) -> Option<String> {
    let standard = |word: &str| divisions::Division::named(word).map(|it| it.name.clone());
    let stem = path.file_stem()?.to_string_lossy().to_uppercase();
    let plain =
        ["RESULTS", "RESULT", "TABLE", "CASC"].iter().fold(stem.clone(), |it, word| it.replace(word, " "));
    let words: Vec<_> = plain.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let named: HashSet<_> = words.iter().filter_map(|word| standard(word)).collect();
    let only = named.iter().next().filter(|_| named.len() == 1).cloned();
    // CASC also has tables of categories, and of divisions that are not among ours.
    let other = || stem.strip_suffix("_RESULTS").filter(|it| it.len() == 3).map(String::from);
    let folder = || standard(path.parent()?.file_name()?.to_str()?);
    words.first().and_then(|word| standard(word)).or(only).or_else(other).or_else(folder)
}

/// Tells a table's file from others, without giving its path away.
pub(crate) fn source(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.into());
    blake3::hash(whole.as_os_str().as_encoded_bytes()).to_hex()[..16].into()
}

/// The name of the division that came from an earlier state of this table, or else one that is free.
pub(crate) fn among(present: &[Division], new: &Division, path: &Path) -> String {
    let told = told_by(path);
    let first = told.clone().unwrap_or(UNNAMED.into());
    let problems: HashSet<_> = new.problems.iter().map(|it| &it.name).collect();
    let is_earlier = |old: &&Division| {
        // One path, such as standard input, may serve for several tables in turn.
        let kept = old.problems.iter().filter(|it| problems.contains(&it.name)).count();
        let is_copy = old.name == first && old.systems.iter().all(|it| it.version == new.systems[0].version);
        is_copy || old.table == new.table && 2 * kept > old.problems.len()
    };
    let stem = path.file_stem().filter(|&stem| told.is_none() && stem != "-");
    let second = stem.map_or(first.clone(), |stem| stem.to_string_lossy().into());
    let mut names =
        [first.clone(), second.clone()].into_iter().chain((2..).map(|number| format!("{second}-{number}")));
    let is_free = |name: &String| present.iter().all(|old| !old.name.eq_ignore_ascii_case(name));
    present
        .iter()
        .find(is_earlier)
        .map(|old| old.name.clone())
        .or_else(|| names.find(is_free))
        .unwrap_or_default()
}
