//! The list of commands, shell completions and manual pages.

use std::process::Command;

use crate::arena::{Arena, assert_has};

#[test]
fn help_lists_the_commands_by_group_but_not_hidden_ones() {
    let help = Arena::new().stdout("--help");
    for part in
        ["\nCompetitions:\n  init ", "\nResults:\n  results ", "\n  manual ", "--version", "\nExamples:"]
    {
        assert_has(&help, part);
    }
    assert!(!help.contains("steward") && !help.contains('\x1b'), "{help}");
}

#[test]
fn bash_completes_commands_and_flags_but_not_hidden_ones() {
    let arena = Arena::new();
    for program in ["casc", "casc-prover"] {
        arena.write(program, arena.stdout(&format!("completions bash {program}")));
    }
    let complete = |line: &str| {
        let script = r#"source "./$1"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            set -- "$1" "${@: -1}" "${@: -2:1}"; $(complete -p "$1" | sed 's/.*-F \([^ ]*\).*/\1/') "$@"
            echo "${COMPREPLY[@]}""#;
        let mut bash = Command::new("bash");
        let output =
            bash.args(["-c", script, "bash"]).args(line.split(' ')).current_dir(arena.path("")).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete("casc st"), "starexec stats\n");
    assert_eq!(complete("casc run --dr"), "--dry-run\n");
    assert_eq!(complete("casc run --division UE"), "UEQ\n");
    assert_eq!(complete("casc-prover --int"), "--intent\n");
}

#[test]
fn each_program_and_command_has_a_manual_page() {
    let arena = Arena::new();
    arena.stdout("manual --out man/man1");
    for (page, word) in [
        ("casc", "vacuity"),
        ("casc-run", "\\-\\-jobs"),
        ("casc-generate", "SYNOPSIS\ncasc generate [OPTIONS] \\-\\-out <DIR> <FAMILY>\n.SH"),
        ("casc-compare", "DIR A B\n.br\ncasc compare"),
        ("casc-prove", "problems.ltb"),
        ("casc-prover", "problems.ltb"),
    ] {
        let text = arena.read(&format!("man/man1/{page}.1"));
        assert!(text.contains(&format!(".TH {page} 1")) && text.contains(word), "{text}");
        assert_has(&text, ".SH EXAMPLES\n  casc");
    }
    assert!(!arena.path("man/man1/casc-steward.1").exists());

    assert_has(&arena.refusal("manual --out theorem.p"), "cannot write into theorem.p");
}
