//! The prover's flags.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use prover::Strategy;

use super::compat::Manner;

/// Proves or disproves a TPTP problem, and prints an SZS status with the proof or model.
#[derive(clap::Parser)]
#[command(name = "casc-prover", display_name = "casc-prover", version, args_override_self = true)]
#[command(after_help = "Examples:
  casc-prover --time-limit 10 problem.p
  casc-prover --intent disprove --cores 4 problem.p
  casc-prover --batch problems.ltb --out solutions

Exit status: 0 answered, 1 no answer, 2 bad input or usage.")]
pub(crate) struct Args {
    /// A TPTP or SMT-LIB file, or - for standard input. Includes are looked for beside it, in $TPTP, and here
    #[arg(required_unless_present_any = ["batch", "compat"])]
    pub(super) problem: Option<PathBuf>,
    /// Another folder to look for includes in, after $TPTP; may be repeated
    #[arg(long, value_name = "DIR")]
    pub(super) include: Vec<PathBuf>,
    /// Wall time, reading included; 0 for no limit [default: 60, or what a batch says]
    #[arg(long, short, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,
    /// How many strategies, or problems of a batch, run side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) cores: u16,
    /// Resident memory [default: most of what the machine allows]
    #[arg(long, value_name = "MB", value_parser = crate::numbers::positive)]
    pub(super) memory_limit: Option<NonZero<usize>>,
    /// Shuffle the problem; the same seed gives the same search
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Which answer to spend the time on [default: both; in a batch, prove]
    #[arg(long)]
    pub(super) intent: Option<Intent>,
    /// Run one strategy: fixed-point, goal-directed, breadth-first, finite-models, or a printed line
    #[arg(long, value_name = "NAME|LINE", value_hint = clap::ValueHint::Other)]
    pub(super) strategy: Option<Strategy>,
    /// Take the conjecture as a question, and give terms for its outer existential variables
    #[arg(long)]
    pub(super) question: bool,
    /// Look for so many answers to a question [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "batch")]
    pub(super) answers: Option<usize>,
    /// For SMT-LIB: print a proof after each `unsat`, as `(get-proof)` does
    #[arg(long)]
    pub(super) proof: bool,
    /// List the names of the axioms that the proof uses; for SMT-LIB, print the core after each `unsat`
    #[arg(long)]
    pub(super) used_axioms: bool,
    /// Show how each strategy fared, and the time and memory taken
    #[arg(long)]
    pub(super) statistics: bool,
    /// Only print the clauses of the axioms and the negated conjecture
    #[arg(long)]
    pub(super) clausify: bool,
    /// Attempt the problems of a batch in CASC's LTB format
    #[arg(long, value_name = "BATCH_FILE", requires = "out", conflicts_with_all = ["problem", "clausify", "compat"])]
    pub(super) batch: Option<PathBuf>,
    /// The folder for a batch's solutions
    #[arg(long, value_name = "DIR", requires = "batch", conflicts_with = "problem")]
    pub(super) out: Option<PathBuf>,
    /// Read the rest as a command line of `eprover` or `vampire`, which may be named first, and answer as it would
    #[arg(long, value_name = "ARGUMENT", num_args = 0.., allow_hyphen_values = true)]
    pub(super) compat: Option<Vec<OsString>>,
    #[arg(skip)]
    pub(super) manner: Manner,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Intent {
    Prove,
    Disprove,
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
