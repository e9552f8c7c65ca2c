//! Solver packages of StarExec, on which CASC runs.
//!
//! A package has a script `bin/starexec_run_NAME` for each configuration. That runs in `bin`, with the problem and
//! a folder for output as its arguments, and the limits in its environment.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::competition::versions::Versions;
use crate::files;
use crate::journal::Recipe;
use crate::messages::unknown;

const PREFIX: &str = "starexec_run_";
const BUILD: &str = "starexec_build";
/// Each attempt gets a tree of links to the package, as scripts write where they run. StarExec keeps the two
/// output streams as one.
const LAUNCH: &str =
    r#"mkdir out && cp -Rs "$0" solver && out=$PWD/out && cd solver/bin && exec "./$1" "$2" "$out" 2>&1"#;

/// StarExec does not tell the cores. More than the limits can keep busy would only spend the CPU time sooner.
const CORES: &str = r#"cores=$(awk -v most="$(nproc)" 'BEGIN {
    busy = int(ENVIRON["STAREXEC_CPU_LIMIT"] / ENVIRON["STAREXEC_WALLCLOCK_LIMIT"] + 0.99)
    print (busy >= 1 && busy < most ? busy : most) }')"#;

/// Gives a recipe the command that runs its package, if it has one, after unpacking that below `packages`.
pub(crate) fn install(recipe: &mut Recipe, packages: &Path, versions: &mut Versions) -> Result<()> {
    let Some(source) = &recipe.starexec else { return Ok(()) };
    let place = packages.join(&versions.contents(source)?.to_hex()[..16]);
    if !place.exists() {
        fs::create_dir_all(packages)?;
        let draft = tempfile::tempdir_in(packages)?;
        unpack(source, draft.path()).with_context(|| format!("cannot unpack {}", source.display()))?;
        fs::rename(
            top(draft.path()).with_context(|| format!("{} has no folder `bin`", source.display()))?,
            &place,
        )?;
    }
    let script = format!("{PREFIX}{}", configuration(&place, recipe.configuration.as_deref())?);
    recipe.command =
        ["sh", "-c", LAUNCH, &place.to_string_lossy(), &script, "{problem}"].map(String::from).into();
    for (name, value) in [("CPU_LIMIT", "{cpu}"), ("WALLCLOCK_LIMIT", "{wall}"), ("MAX_MEM", "{memory_mb}")] {
        recipe.env.entry(format!("STAREXEC_{name}")).or_insert(value.into());
    }
    Ok(())
}

/// Runs the build script of an installed package, if it has one that has not yet succeeded.
pub(crate) fn build(recipe: &Recipe) -> Result<()> {
    let Some((source, place)) = recipe.starexec.as_ref().zip(recipe.command.get(3)) else { return Ok(()) };
    let (script, done) = (Path::new(place).join(BUILD), Path::new(place).with_extension("built"));
    if script.exists() && !done.exists() {
        allow_running(&script)?;
        run(Command::new("sh").args(["-c", &format!("./{BUILD}")]).current_dir(place))
            .with_context(|| format!("cannot build {}", source.display()))?;
        fs::write(done, "")?;
    }
    Ok(())
}

/// Writes this program as a package, with a configuration for each intent.
pub(crate) fn write(archive: &Path) -> Result<()> {
    let name = archive.to_string_lossy().to_lowercase();
    let is_compressed = name.ends_with(".tgz") || name.ends_with(".tar.gz");
    ensure!(is_compressed || name.ends_with(".tar"), "a package's name ends in .tgz, .tar.gz or .tar");
    let draft = files::scratch()?;
    let bin = draft.path().join("bin");
    fs::create_dir(&bin)?;
    fs::copy(std::env::current_exe()?, bin.join("casc"))?;
    for (name, intent) in [("default", ""), ("prove", " --intent prove"), ("disprove", " --intent disprove")]
    {
        let limits =
            r#"--time-limit "$STAREXEC_WALLCLOCK_LIMIT" --memory-limit "$STAREXEC_MAX_MEM" --cores "$cores""#;
        let script = bin.join(format!("{PREFIX}{name}"));
        fs::write(&script, format!("#!/bin/sh\n{CORES}\nexec ./casc prove {limits}{intent} \"$1\"\n"))?;
        allow_running(&script)?;
    }
    let flags = if is_compressed { "-czf" } else { "-cf" };
    run(Command::new("tar").arg(flags).arg(std::path::absolute(archive)?).arg("bin").current_dir(&draft))
        .with_context(|| format!("cannot write {}", archive.display()))
}

fn unpack(source: &Path, folder: &Path) -> Result<()> {
    if source.is_dir() {
        ensure!(!folder.starts_with(source), "the run's folder is inside it");
        run(Command::new("cp").arg("-R").arg(source.join(".")).arg(folder))
    } else if source.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
        run(Command::new("unzip").arg("-q").arg(source).current_dir(folder))
    } else {
        run(Command::new("tar").arg("-xf").arg(source).current_dir(folder))
    }
}

/// The folder that has `bin`. An archive is often made from one level above.
fn top(folder: &Path) -> Option<PathBuf> {
    let below = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    [folder.to_owned()].into_iter().chain(below).find(|it| !it.is_symlink() && it.join("bin").is_dir())
}

/// The wanted configuration, or else the only one, or else `default`.
fn configuration(package: &Path, wanted: Option<&str>) -> Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(package.join("bin"))? {
        let entry = entry?;
        // A ZIP archive may have lost the permissions.
        if entry.file_type()?.is_file() {
            allow_running(&entry.path())?;
        }
        names.extend(entry.file_name().to_string_lossy().strip_prefix(PREFIX).map(String::from));
    }
    names.sort();
    match (wanted, &names[..]) {
        (_, []) => bail!("the package has no script bin/{PREFIX}NAME"),
        (None, [only]) => Ok(only.clone()),
        _ if names.iter().any(|it| it == wanted.unwrap_or("default")) => {
            Ok(wanted.unwrap_or("default").into())
        }
        (None, _) => bail!("choose a `configuration` of its package: {}", names.join(", ")),
        (Some(wanted), _) => bail!(unknown("configuration", wanted, names.iter().map(String::as_str))),
    }
}

fn allow_running(file: &Path) -> Result<()> {
    Ok(fs::set_permissions(file, fs::Permissions::from_mode(0o755))?)
}

/// Runs a tool, whose last words are the error if it fails.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output().with_context(|| format!("cannot start {program}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = errors.lines().collect();
    ensure!(
        output.status.success(),
        "{}: {}",
        output.status,
        lines[lines.len().saturating_sub(5)..].join("\n")
    );
    Ok(())
}
