//! Zhang's random SMV programs, and his race of QBF against BDDs.

use std::path::Path;

use anyhow::{Context, Result, bail};
use bmc::{Family, RandomProgram};
use serde_json::json;

use super::{Args, Study};
use crate::messages::count;
use crate::outputs::{Outputs, Syntax};

pub(super) fn generate(
    family: Family,
    name: &'static str,
    args: &Args,
    outputs: &mut Outputs,
) -> Result<Study> {
    let (sizes, allowed) =
        (if args.sizes.is_empty() { &[12] } else { &args.sizes[..] }, RandomProgram::SIZES);
    if let Some(size) = sizes.iter().find(|size| !allowed.contains(size)) {
        bail!("a program has {} to {} variables, not {size}", allowed.start(), allowed.end());
    }
    let mut patterns = Vec::new();
    for &size in sizes {
        for seed in (0..args.count).map(|later| args.seed.wrapping_add(later)) {
            let program = RandomProgram::new(family, size, seed).context("the size is out of range")?;
            patterns.push(format!("{name}/*-b{size}-{seed}.smv"));
            let with = |properties: &[String]| {
                let specifications: String =
                    properties.iter().map(|formula| format!("SPEC {formula}\n")).collect();
                format!(
                    "-- casc generate {name} --size {size} --seed {seed}\n{}{specifications}",
                    program.model
                )
            };
            outputs.add(
                &args.out.join(format!("{name}-b{size}-{seed}.smv")),
                Syntax::DASHES,
                &with(&program.properties),
            )?;
            for (number, property) in (1..).zip(program.properties.chunks(1)) {
                outputs.add(
                    &args.out.join(format!("{name}/p{number:02}-b{size}-{seed}.smv")),
                    Syntax::DASHES,
                    &with(property),
                )?;
            }
        }
    }
    Ok(Study {
        name,
        competition: experiment(name, &patterns, args.time_limit.0, &std::env::current_exe()?),
        written: count(sizes.len() * args.count as usize, "program"),
        views: &[&["compare", "bdd", "qbf", "--all"]],
    })
}

/// Each problem has one property, so that its name gives `casc compare` the property as the family.
fn experiment(name: &str, patterns: &[String], seconds: f64, casc: &Path) -> String {
    let entrant = |engine| {
        let command = json!([
            casc.to_string_lossy(),
            "bmc",
            "--engine",
            engine,
            "--time-limit",
            "{wall}",
            "--no-traces",
            "{problem}"
        ]);
        format!(
            r#"
[[entrant]]
name = "{engine}"
command = {command}
answers = {{ " is true" = "Theorem", " is false" = "CounterSatisfiable", " is unknown" = "GaveUp" }}
"#
        )
    };
    format!(
        r#"name = "QBF against BDDs on {name} programs"
limits = {{ cpu = {seconds} }}

[[division]]
name = "CTL"
intent = "both"
rank_by = "solved"
problems = {}
{}{}"#,
        json!(patterns),
        entrant("bdd"),
        entrant("qbf")
    )
}
