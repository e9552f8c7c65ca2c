//! Copies of DIMACS and QDIMACS problems.

use std::collections::HashMap;
use std::fmt::Write;

use formats::dimacs::Block;

use crate::random::Random;

pub(crate) fn text(variables: u32, prefix: &[Block], mut clauses: Vec<&[i32]>, seed: Option<u64>) -> String {
    let mut random = seed.map(|seed| Random::new(seed, clauses.len()));
    let blocks: Vec<Vec<_>> =
        prefix.iter().map(|it| it.variables.iter().map(|&it| it as i32).collect()).collect();
    let mut names = HashMap::new();
    if let Some(random) = &mut random {
        // Only among those that occur: the header may declare far more.
        let all = clauses.iter().copied().chain(blocks.iter().map(Vec::as_slice)).flatten();
        let mut variables: Vec<_> = all.map(|literal| literal.abs()).collect();
        variables.sort_unstable();
        variables.dedup();
        let mut images = variables.clone();
        random.shuffle(&mut images);
        let signed = images.into_iter().map(|image| if random.next() & 1 == 0 { image } else { -image });
        names.extend(variables.into_iter().zip(signed));
        random.shuffle(&mut clauses);
    }

    let mut text = format!("p cnf {variables} {}\n", clauses.len());
    let mut line = |start: &str, literals: &[i32]| {
        let mut literals: Vec<_> =
            literals.iter().map(|&it| names.get(&it.abs()).map_or(it, |name| name * it.signum())).collect();
        random.iter_mut().for_each(|random| random.shuffle(&mut literals));
        text += start;
        for literal in literals {
            _ = write!(text, "{} ", if start.is_empty() { literal } else { literal.abs() });
        }
        text += "0\n";
    };
    for (block, variables) in prefix.iter().zip(&blocks) {
        line(if block.universal { "a " } else { "e " }, variables);
    }
    clauses.into_iter().for_each(|clause| line("", clause));
    text
}
