//! A known system's command and divisions follow its release. The stand-ins only tell that, and repeat their arguments.

use serde_json::Value;

use crate::arena::{Arena, assert_has, list, reply, succeed};

/// Each division in which the system has attempts, with the arguments of the first, and what is said on standard error.
fn calls(programs: &[(&str, &str)], name: &str, limits: &str) -> (Vec<String>, String) {
    let arena = Arena::new();
    for (program, release) in programs {
        let script =
            format!("#!/bin/sh\n[ \"$1\" = --version ] && echo '{release}' || echo \"${{0##*/}} $*\"");
        arena.program(&format!("bin/{program}"), &script);
    }
    let divisions =
        ["FOF", "FNT", "TFA", "THF"].map(|it| format!("[[division]]\nname = '{it}'\ncount = 1\n"));
    let entrants = format!("[[entrant]]\nname = '{name}'\n[[entrant]]\nname = 'idle'\ncommand = ['./idle']");
    arena.write("cup.toml", format!("trial = false\nlimits = {limits}\n{}{entrants}", divisions.concat()));
    let (_, out, notes) =
        reply(arena.casc("run cup.toml --out run --format json").env("PATH", arena.path("bin")));
    let standings: Value = serde_json::from_str(&out).unwrap();
    let call = |division: &Value| {
        let attempt = list(division, "attempts").iter().find(|it| it["system"] == name)?;
        let said = arena.read(&format!("run/{}", attempt["output"].as_str()?));
        Some(format!("{}: {}", division["name"].as_str()?, said.rsplit_once(' ')?.0))
    };
    (list(&standings, "divisions").iter().filter_map(call).collect(), notes)
}

const OLD_E: (&str, &str) = ("eprover", "E 2.6 Floral Guranse (8e8b)");

#[test]
fn e_gets_all_cores_and_plans_for_the_time_that_it_has() {
    let eight = "{ wall = 30, cores = 8 }";
    assert_eq!(
        calls(&[("eprover", "E 3.5.1 Countess Grey (0)")], "E", eight).0,
        [
            "FOF: eprover --silent --proof-object --cpu-limit=30 --auto-schedule=8",
            "FNT: eprover --silent --proof-object --cpu-limit=30 --satauto-schedule=8"
        ]
    );
    let (old, notes) = calls(&[OLD_E], "E", eight);
    assert_eq!(
        (old.len(), &*old[0]),
        (2, "FOF: eprover --silent --proof-object --cpu-limit=30 --auto-schedule")
    );
    assert_has(&notes, "E does not enter THF: its release 2.6 reads none of the problems");
}

#[test]
fn the_higher_order_build_of_e_enters_thf_under_either_name() {
    let short = "{ cpu = 2 }";
    let (both, _) = calls(&[OLD_E, ("eprover-ho", "E 3.5.1-ho Countess Grey (0)")], "E", short);
    assert!(both[1].ends_with("--satauto") && both[2].starts_with("THF: eprover-ho "), "{both:?}");
    let (one, _) = calls(&[("eprover", "E 3.1.0-ho Singbulli (0)")], "E", short);
    assert!(one[1].ends_with("--satauto-schedule=1") && one[2].starts_with("THF: eprover "), "{one:?}");
}

#[test]
fn a_system_is_not_ranked_where_it_can_read_nothing() {
    let usual = "{ cpu = 2 }";
    assert_eq!(calls(&[("cvc5", "This is cvc5 version 1.0.5")], "cvc5", usual).0.len(), 4);
    let (none, notes) = calls(&[("cvc5", "This is cvc5 version 1.2.0 [git]")], "cvc5", usual);
    assert!(none.is_empty(), "{none:?}");
    assert_has(&notes, "cvc5 does not enter FOF: its release 1.2.0 reads none");
    assert_eq!(calls(&[("SPASS", "")], "SPASS", usual).0.len(), 2);
    assert_has(&calls(&[("vampire", "Vampire 4.8 (commit 0)")], "Vampire", usual).0[1], "--mode casc_sat");
}

#[test]
fn our_starexec_package_takes_the_cores_that_its_limits_allow() {
    let arena = Arena::new();
    arena.stdout("starexec --out ours.tar");
    succeed(std::process::Command::new("tar").args(["-xf", "ours.tar"]).current_dir(arena.path("")));
    arena.program("bin/casc", "#!/bin/sh\necho \"$@\"");
    arena.program("fake/nproc", "#!/bin/sh\necho 8");
    let path = format!("{}:{}", arena.path("fake").display(), std::env::var("PATH").unwrap());
    for (cpu, cores) in [("30", 1), ("240", 4), ("9999", 8)] {
        let mut script = std::process::Command::new("sh");
        script.arg("starexec_run_default").current_dir(arena.path("bin")).env("PATH", &path);
        script.envs([("STAREXEC_CPU_LIMIT", cpu), ("STAREXEC_WALLCLOCK_LIMIT", "60")]);
        assert_has(&succeed(&mut script), &format!("--cores {cores} "));
    }
}

#[test]
#[ignore = "needs eprover"]
fn e_keeps_its_solutions_in_a_folder_with_an_apostrophe() {
    let arena = Arena::new();
    arena.write("Geoff's cup/a.ax", "fof(a, axiom, p).");
    arena.write("Geoff's cup/b.p", "include('a.ax').\nfof(c, conjecture, p).");
    arena.write(
        "Geoff's cup/cup.toml",
        "[[division]]\nname = 'FOF'\nproblems = ['b.p']\n[[entrant]]\nname = 'E'",
    );
    let folder = arena.path("Geoff's cup");
    let said = succeed(arena.casc("run cup.toml --format json").current_dir(&folder).env("TMPDIR", &folder));
    let standings: Value = serde_json::from_str(&said).unwrap();
    assert_eq!(standings["divisions"][0]["systems"][0]["verified"], 1);
}
