//! Vampire's flags, as `Shell/Options.cpp` of Vampire 5.1 lists them.

use std::ffi::OsStr;
use std::path::Path;

use super::{Call, Dialect, Unsupported};

/// Unless they are off, they ask for another output than a status and its solution, or restrict the answers.
const REFUSED: &str = "print_proofs_to_file pptf interactive decode encode show_options explain_option explain \
    print_theory_axioms show_interpolant question_answering_ground_only qago question_answering_avoid_these qaat";

pub(super) fn apply(call: &mut Call, flag: &str, value: &OsStr) -> Result<(), Unsupported> {
    let (name, text) = (flag.trim_start_matches('-'), value.to_string_lossy());
    let name = match name {
        "p" => "proof",
        "om" => "output_mode",
        "qa" => "question_answering",
        "sa" => "saturation_algorithm",
        "sched" => "schedule",
        "t" => "time_limit",
        _ => name,
    };
    match (name, &*text) {
        ("input_file", _) => call.problems.push(value.into()),
        ("input_syntax", "smtlib2" | "tptp") => call.manner.is_script = Some(text != "tptp"),
        ("include", _) => call.set("include", value),
        ("time_limit", time) => call.set("time-limit", seconds(time)),
        ("random_seed", _) => call.set("seed", value),
        ("problem_name", name) => call.manner.name = Some(name.into()),
        ("intent", "sat") | ("mode", "casc_sat") => call.set("intent", "disprove"),
        ("schedule", name) if name.starts_with("casc_sat") => call.set("intent", "disprove"),
        ("saturation_algorithm", "fmb") => call.set("strategy", "finite-models"),
        ("mode", "clausify" | "tclausify") => call.flags.push("--clausify".into()),
        ("mode" | "output_mode", "smtcomp") => call.manner.dialect = Dialect::Smtcomp,
        ("output_mode", "ucore") => (call.manner.dialect, call.manner.cores) = (Dialect::Smtcomp, true),
        ("proof", "on" | "tptp" | "off") => call.manner.solution = Some(text != "off"),
        ("question_answering", "plain") => call.flags.push("--question".into()),
        ("question_answering", "off") => call.set("answers", "0"),
        ("forced_options", settings) => {
            for (name, value) in settings.split(':').filter_map(|setting| setting.split_once('=')) {
                apply(call, name, value.as_ref())?;
            }
        }
        ("mode", "vampire" | "portfolio" | "casc" | "casc_hol")
        | ("output_mode", "szs")
        | ("question_answering" | "input_syntax", "auto") => {}
        ("mode" | "output_mode" | "proof" | "question_answering" | "input_syntax", _) => {
            return Err(Unsupported);
        }
        _ if text != "off" && REFUSED.split_whitespace().any(|refused| refused == name) => {
            return Err(Unsupported);
        }
        _ if Path::new(value).is_file() => call.suspect = Some(flag.into()),
        _ => {}
    }
    Ok(())
}

/// Vampire's times may have a unit. What is no time is left for the usual complaint.
fn seconds(time: &str) -> String {
    let units = [('d', 0.1), ('s', 1.0), ('m', 60.0), ('h', 3600.0), ('D', 86400.0)];
    let seconds = |(unit, length): (char, f64)| Some(time.strip_suffix(unit)?.parse::<f64>().ok()? * length);
    units.into_iter().find_map(seconds).map_or(time.into(), |seconds| seconds.to_string())
}
