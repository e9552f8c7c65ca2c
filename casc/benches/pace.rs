//! How much a saturation slows down: its conclusions in the sixtieth second, against those in the first.
//!
//!     cargo bench -p casc --bench pace -- STRATEGY PROBLEM...
//!
//! The paths must be absolute. A problem that is solved within the minute is left out.

use std::path::Path;
use std::process::Command;

/// The half second leaves time to read the problem.
const SECONDS: &str = "60.5";

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let strategy = arguments.next().expect("a strategy comes first");
    let mut logarithms = Vec::new();
    for problem in arguments {
        let Some([first, last]) = conclusions(&strategy, &problem) else { continue };
        let name = Path::new(&problem).file_stem().unwrap().to_string_lossy();
        println!("{name:<16} {first:>10} {last:>10} {:>6.2}", last / first);
        logarithms.push((last / first).ln());
    }
    println!(
        "{:<38} {:>6.2}",
        "geometric mean",
        (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
    );
}

fn conclusions(strategy: &str, problem: &str) -> Option<[f64; 2]> {
    let arguments = ["--statistics", "--strategy", strategy, "--time-limit", SECONDS, problem];
    let output = Command::new(env!("CARGO_BIN_EXE_casc-prover")).args(arguments).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let counts = text.split_once("% Counts: ").filter(|_| text.contains("SZS status Timeout"))?.1;
    let count = |name| counts.split(", ").find_map(|it| it.strip_suffix(name)?.parse().ok());
    Some([count(" in the first second")?, count(" in the last second")?])
}
