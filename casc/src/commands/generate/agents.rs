//! Zbrzezny's timed agents, and her comparison of SMT solvers on them.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail};
use bmc::twis::{Family, Language, Model, Options};
use serde_json::json;

use super::{Args, Study};
use crate::messages::count;
use crate::outputs::{Outputs, Syntax};

/// The paper's basic weights, as file names have them.
const WEIGHTS: [(&str, u32); 2] = [("w1", 1), ("w1e6", 1_000_000)];
const DEFAULT_SIZES: [usize; 5] = [1, 2, 3, 4, 5];

pub(super) fn generate(
    families: &[Family],
    name: &'static str,
    args: &Args,
    outputs: &mut Outputs,
) -> Result<Study> {
    let fits = |size: &&usize| families.iter().any(|family| family.sizes().contains(size));
    if let Some(size) = args.sizes.iter().find(|size| !fits(size)) {
        let (sizes, unit) = (families[0].sizes(), words(families[0]).1);
        bail!("a model has {} to {} {unit}, not {size}", sizes.start(), sizes.end());
    }
    let sizes = BTreeSet::from_iter(if args.sizes.is_empty() { &DEFAULT_SIZES } else { &args.sizes[..] });
    let (mut models, mut problems, mut patterns) = (0, 0, Vec::new());
    for &family in families {
        for &size in sizes.iter().copied().filter(|size| family.sizes().contains(size)) {
            for weight in WEIGHTS {
                problems += model(family, size, weight, args, outputs)?;
                models += 1;
            }
            patterns.push(format!("{}/*-n{size}-*.smt2", words(family).0));
        }
    }
    let competition = include_str!("smt-study.toml")
        .replace("cpu = 10", &format!("cpu = {}", args.time_limit.0))
        .replace(r#"["pipeline/*.smt2", "trains/*.smt2"]"#, &json!(patterns).to_string());
    let written = format!("{} and {}", count(models, "model"), count(problems, "problem"));
    Ok(Study { name, competition, written, views: &[&["analyse", "--all"], &["report"]] })
}

/// Writes a model, and for each specification the last bound without a witness and the first with one.
fn model(
    family: Family,
    size: usize,
    (weight, unit): (&str, u32),
    args: &Args,
    outputs: &mut Outputs,
) -> Result<usize> {
    let name = words(family).0;
    let file = format!("{name}-{weight}-n{size}.twis");
    let text = format!("-- casc generate {name} --size {size}\n\n{}", family.model(size, unit));
    outputs.add(&args.out.join(&file), Syntax::DASHES, &text)?;
    let (model, mut options, mut problems) = (Model::read(&file, &text, None)?, Options::default(), 0);
    for (index, shortest) in family.shortest_witnesses(size).into_iter().enumerate() {
        // Bound 0 is no problem for a solver.
        for bound in (shortest - 1).max(1)..=shortest {
            options.bound = Some(bound);
            let script = model.encode(index, Language::SmtLib, Some(bound == shortest), &options);
            let problem = format!("{name}/{name}-phi{}-{weight}-n{size}-{bound}.smt2", index + 1);
            outputs.add(
                &args.out.join(problem),
                Syntax::Comments(";", ""),
                &script.map_err(|why| anyhow!("{file}: {why}"))?,
            )?;
            problems += 1;
        }
    }
    Ok(problems)
}

/// The family's name, and what its size counts.
fn words(family: Family) -> (&'static str, &'static str) {
    match family {
        Family::Pipeline => ("pipeline", "nodes"),
        Family::Trains => ("trains", "trains"),
    }
}
