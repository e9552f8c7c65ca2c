//! SMV models unrolled into DIMACS, and Zarpas's comparison of SAT solvers on them.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use bmc::{Encoding, Model, Options};

use super::{Args, Study};
use crate::commands::model_checking::text;
use crate::escape;
use crate::messages::{count, warn};
use crate::outputs::{Outputs, Syntax};

const MODELS: [(&str, &str); 4] = [
    ("multiplier", include_str!("models/multiplier.smv")),
    ("puzzle", include_str!("models/puzzle.smv")),
    ("queue", include_str!("models/queue.smv")),
    ("ring", include_str!("models/ring.smv")),
];
/// Each with its folder.
const ENCODINGS: [(&str, Encoding); 2] =
    [("functional", Encoding::Dimacs), ("relational", Encoding::DimacsRelational)];
const DEFAULT_BOUNDS: [usize; 5] = [5, 10, 15, 20, 25];
const MAX_BOUND: usize = 10_000;

pub(super) fn generate(args: &Args, outputs: &mut Outputs) -> Result<Study> {
    let bounds = if args.sizes.is_empty() { &DEFAULT_BOUNDS } else { &args.sizes[..] };
    ensure!(bounds.iter().all(|&bound| bound <= MAX_BOUND), "a bound is at most {MAX_BOUND}");
    let (models, mut problems) = (models(args, outputs)?, 0);
    for (name, model) in &models {
        model.unchecked().iter().for_each(|unchecked| warn(format!("{unchecked:#}")));
        for property in 0..model.properties().len() {
            let family = match model.properties().len() {
                1 => name.clone(),
                _ => format!("{name}-p{}", property + 1),
            };
            for &bound in bounds {
                match unroll(model, property, bound) {
                    Ok(texts) => {
                        for ((folder, _), text) in ENCODINGS.iter().zip(texts) {
                            outputs.add(
                                &args.out.join(format!("{folder}/{family}-k{bound}.cnf")),
                                Syntax::Dimacs,
                                &text,
                            )?;
                        }
                        problems += 1;
                    }
                    Err(why) => {
                        warn(escape::line(&format!("{family} is left out from bound {bound}: {why}")));
                        break;
                    }
                }
            }
        }
    }
    ensure!(problems > 0, "no model has a property that DIMACS can express");
    Ok(Study {
        name: "unrolled",
        competition: include_str!("unrolled.toml")
            .replace("cpu = 10", &format!("cpu = {}", args.time_limit.0)),
        written: format!("{} in two encodings", count(problems, "problem")),
        views: &[&["analyse", "--problems", "{out}"], &["report"]],
    })
}

/// The user's models, or else ours, which are then written out too.
fn models(args: &Args, outputs: &mut Outputs) -> Result<Vec<(String, Model)>> {
    let (mut models, mut names) = (Vec::new(), HashSet::new());
    for path in &args.models {
        let (shown, name) = (path.display(), path.file_stem().unwrap_or_default().to_string_lossy());
        let text = text(path).with_context(|| format!("cannot read {shown}"))?;
        ensure!(names.insert(name.to_lowercase()), "two models are named {name}");
        models.push((name.into(), Model::read(&shown.to_string(), &text)?));
    }
    for (name, text) in MODELS.into_iter().filter(|_| args.models.is_empty()) {
        outputs.add(&args.out.join(format!("{name}.smv")), Syntax::DASHES, text)?;
        models.push((name.into(), Model::read(name, text)?));
    }
    Ok(models)
}

fn unroll(model: &Model, property: usize, bound: usize) -> Result<Vec<String>, String> {
    let mut options = Options::default();
    options.bound = Some(bound);
    ENCODINGS.iter().map(|&(_, encoding)| model.encode(property, encoding, &options)).collect()
}
