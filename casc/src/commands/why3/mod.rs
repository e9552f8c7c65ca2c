//! `casc why3`: the files through which Why3 calls the prover.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::messages::note;
use crate::outputs::{Force, Outputs, Syntax};

const DRIVER: &str = include_str!("casc-prover.drv");

#[derive(clap::Args)]
#[command(after_help = "Example:
  casc why3 --out ~/.why3-casc
  why3 --extra-config ~/.why3-casc/casc-prover.conf prove -P casc-prover goals.mlw")]
pub(super) struct Args {
    /// The folder to write into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(Args { out, force }: Args) -> Result<ExitCode> {
    // Why3 looks for a driver from its own working folder.
    let folder = fs::create_dir_all(&out)
        .and_then(|()| out.canonicalize())
        .with_context(|| format!("cannot write into {}", out.display()))?;
    let (driver, file) = (folder.join("casc-prover.drv"), folder.join("casc-prover.conf"));
    let path = driver.to_str().with_context(|| format!("the path {} is not UTF-8", folder.display()))?;
    let mut outputs = Outputs::of("why3", force);
    outputs.add(&driver, Syntax::Comments("(*", " *)"), DRIVER)?;
    outputs.add(&file, Syntax::HASH, &configuration(path))?;
    outputs.finish()?;
    note(format!("Wrote {}, for Why3's --extra-config.", file.display()));
    Ok(ExitCode::SUCCESS)
}

fn configuration(driver: &str) -> String {
    let (version, driver) = (env!("CARGO_PKG_VERSION"), driver.replace('\\', r"\\").replace('"', r#"\""#));
    format!(
        r#"[prover]
name = "casc-prover"
version = "{version}"
command = "casc-prover --time-limit %t %f"
driver = "{driver}"
"#
    )
}
