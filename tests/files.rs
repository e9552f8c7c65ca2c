//! Users' files: every command reads them alike, and none replaces one unless it is told to.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::arena::{Arena, PROOF, THEOREM, assert_has, reply, succeed};

const MODEL: &str =
    "MODULE main VAR a : boolean; b : boolean; ASSIGN init(a) := TRUE; next(a) := a; LTLSPEC G (a | b)\n";

/// With the run `run`, the proof `p.out` and the model `m.smv`.
fn arena() -> Arena {
    let arena = Arena::new();
    arena.import("run --division FOF", "problem,a,b\np,1,2\n");
    arena.write(
        "p.out",
        succeed(std::process::Command::new("sh").args(["-c", &format!("{THEOREM}; {PROOF}")])),
    );
    arena.write("m.smv", MODEL);
    arena
}

/// Each command, with one of the files that it writes.
const WRITERS: [(&str, &str); 14] = [
    ("check theorem.p p.out --dot o/p.dot", "o/p.dot"),
    ("report run --out o/cup.html", "o/cup.html"),
    ("report run", "run/report.html"),
    ("report run --out - --plots o", "o/FOF-cactus.svg"),
    ("generate concurrent --out o", "o/concurrent.toml"),
    ("generate concurrent --out o", "o/concurrent/p01-b12-1.smv"),
    ("generate trains --size 2 --out o", "o/trains-w1-n2.twis"),
    ("generate unrolled --size 1 --out o", "o/queue.smv"),
    ("generate unrolled --model m.smv --size 1 --out o", "o/functional/m-k1.cnf"),
    ("why3 --out o", "o/casc-prover.conf"),
    ("why3 --out o", "o/casc-prover.drv"),
    ("manual --out o", "o/casc-run.1"),
    ("vacuity m.smv --proof o/proof.json", "o/proof.json"),
    ("vacuity m.smv --page o/proof.html", "o/proof.html"),
];

#[test]
fn a_command_replaces_its_own_file_and_never_a_users_or_an_edited_one() {
    for (command, file) in WRITERS {
        let arena = arena();
        let works = |command: &str| {
            let (code, _, errors) = reply(&mut arena.casc(command));
            assert!(code != 2, "{command}: {errors}");
        };
        arena.write(file, "mine");
        assert_has(&arena.refusal(command), &format!("{file} is there already"));
        assert_eq!(arena.read(file), "mine", "{command}");
        let files = walkdir::WalkDir::new(arena.path("o")).into_iter().flatten();
        assert!(files.filter(|it| it.path().is_file()).all(|it| it.path() == arena.path(file)), "{command}");

        works(&format!("{command} --force"));
        works(command);
        for edited in [arena.read(file) + " ", format!(" {}", arena.read(file))] {
            arena.write(file, &edited);
            assert_has(&arena.refusal(command), "has been changed since");
            assert_eq!(arena.read(file), edited, "{command}");
        }
    }
}

#[test]
fn its_own_file_is_replaced_by_another_and_keeps_its_mode_and_its_link() {
    let arena = arena();
    arena.stdout("report run --out first.html --title One");
    fs::rename(arena.path("first.html"), arena.path("moved.html")).unwrap();
    fs::set_permissions(arena.path("moved.html"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("moved.html", arena.path("link.html")).unwrap();
    arena.stdout("report run --out link.html --title Two");
    assert_has(&arena.read("moved.html"), "Two</h1>");
    assert_eq!(arena.path("moved.html").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_has(
        &arena.refusal("check theorem.p p.out --dot moved.html"),
        "not marked as written by casc check",
    );

    // As `mktemp` leaves it.
    arena.write("empty", "");
    arena.stdout("report run --out empty");
    assert_has(&arena.stdout("report run --out /dev/stdout"), "</html>");
}

#[test]
fn not_even_force_replaces_an_input() {
    let arena = arena();
    arena.write("a.ax", "fof(a, axiom, p).");
    arena.write("p.p", "include('a.ax'). fof(c, conjecture, p).");
    arena.write("o/concurrent/unrolled.toml", MODEL);
    for command in [
        "check p.p p.out --dot p.p",
        "check p.p p.out --dot a.ax",
        "check p.p p.out --dot p.out",
        "report run --out run/journal.jsonl",
        "vacuity m.smv --page m.smv",
        "generate unrolled --size 1 --model o/concurrent/unrolled.toml --out o/concurrent",
    ] {
        assert_has(&arena.refusal(&format!("{command} --force")), "which it reads");
    }
    // The problem is taken for the drawing's name.
    assert_has(&arena.refusal("check --dot p.p p.out"), "p.p is there already");
}

#[test]
fn a_file_to_be_edited_is_replaced_only_by_force() {
    let arena = Arena::new();
    for (command, file) in [("init cup.toml", "cup.toml"), ("starexec --out p.tar", "p.tar")] {
        arena.write(file, "mine");
        assert_has(&arena.refusal(command), "--force");
        arena.stdout(&format!("{command} --force"));
        assert!(arena.path(file).metadata().unwrap().len() > 100);
    }
}

#[test]
fn a_run_spares_a_users_files_that_have_the_names_of_its_own() {
    let arena = arena();
    arena.import("other", "problem,c\np,1\n");
    arena.cup("", &["theorem.p"], &[("a", THEOREM)]);
    for file in ["journal.jsonl", "running.jsonl"] {
        let path = format!("with-{file}/{file}");
        arena.write(&path, "{\"mine\": 1}");
        for command in ["run cup.toml", "import table.csv", "merge run other"] {
            assert_has(&arena.refusal(&format!("{command} --out with-{file}")), "would be overwritten");
            assert_eq!(arena.read(&path), "{\"mine\": 1}");
        }
    }
    arena.write("o/bundled-problems/FOF/knights_and_knaves.p", "% mine");
    assert_has(&arena.refusal("run --division FOF --out o"), "knights_and_knaves.p would be overwritten");
}

/// A limit on the size of files fails a write as a full disk does.
fn on_a_full_disk(arena: &Arena, blocks: usize, command: &str) {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
    let message = crate::arena::refusal(&mut arena.casc_under(&["sh", "-c", &script, "sh"], command));
    assert_has(&message, "cannot write");
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let arena = arena();
    arena.stdout("report run --out o/cup.html");
    let page = arena.read("o/cup.html");
    on_a_full_disk(&arena, 2, "report run --out o/cup.html --title New");
    assert_eq!(arena.read("o/cup.html"), page);
    assert_eq!(fs::read_dir(arena.path("o")).unwrap().count(), 1);
}

#[test]
fn a_failed_import_or_merge_changes_nothing_and_does_not_block_the_next() {
    let arena = arena();
    arena.write(
        "big.csv",
        (0..200).fold("problem,a\n".into(), |rows: String, at| format!("{rows}p{at},0.{at}\n")),
    );
    let journal = arena.read("run/journal.jsonl");
    // The disk fills at the first line, at the plan and among the attempts.
    for blocks in [0, 4, 40] {
        on_a_full_disk(&arena, blocks, "import big.csv --out run --division FOF");
        assert_eq!(arena.read("run/journal.jsonl"), journal);
        for command in
            [format!("import big.csv --out a{blocks}"), format!("merge run a{blocks} --out b{blocks}")]
        {
            on_a_full_disk(&arena, blocks, &command);
            arena.stdout(&command);
        }
    }
    // What a kill leaves.
    arena.write("torn/journal.jsonl", &journal[..40]);
    arena.stdout("import big.csv --out torn");
}

#[test]
fn a_report_and_a_merge_give_nothing_of_the_organisers_machine_away() {
    let arena = Arena::new();
    arena.cup("", &["theorem.p"], &[("a", "echo \"read $1 in $2/lib\"; echo oops >&2; exit 1")]);
    let output = arena.run()["attempts"][0]["output"].as_str().unwrap().to_owned();
    let page = arena.stdout("report run --out -");
    assert_has(&page, " in DIR/lib");
    assert!(!page.contains(arena.path("").to_str().unwrap()));

    arena.import("other", "problem,x\np,1\n");
    arena.stdout("merge run other --out whole");
    assert_has(&arena.stdout("report whole --out -"), "oops");
    arena.write("secret", "a secret");
    fs::remove_file(arena.path(&format!("run/{output}"))).unwrap();
    symlink(arena.path("secret"), arena.path(&format!("run/{output}"))).unwrap();
    arena.stdout("merge run other --out both");
    assert!(!arena.stdout("report both --out -").contains("a secret"));
}

#[test]
fn every_reader_takes_the_same_encodings() {
    let batch = "% SZS start BatchConfiguration\nlimit.time.overall.wc 60\n% SZS end BatchConfiguration\n\
                 % SZS start BatchProblems\ntheorem.p out\n% SZS end BatchProblems\n";
    let proof = arena().read("p.out");
    let cases = [
        (
            "a.p",
            "% Status : Theorem\nfof(c, conjecture, 'größe' | ~'größe').\n",
            "prove a.p",
            "status Theorem",
        ),
        ("a.s", &proof, "check theorem.p a.s", "VerifiedGood"),
        ("a.cnf", "c größe\np cnf 1 1\n1 0\n", "solve a.cnf", "s SATISFIABLE"),
        ("a.qdimacs", "p cnf 1 1\na 1 0\n1 0\n", "solve a.qdimacs", "s cnf 0"),
        ("a.smt2", "(declare-const |größe| Bool)(assert |größe|)(check-sat)", "solve a.smt2", "sat"),
        ("a.smv", "MODULE main -- größe\nSPEC TRUE\n", "bmc a.smv", "is true"),
        ("a.toml", "name = 'Größe'\n[[division]]\nname = 'FOF'\n", "run a.toml --dry-run", "Größe"),
        ("a.batch", batch, "prove --batch a.batch --out o", "status Theorem"),
    ];
    for (file, text, command, answer) in cases {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for bytes in [marked.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            let arena = Arena::new();
            arena.write(file, bytes);
            let (_, out, errors) = reply(&mut arena.casc(command));
            assert!(out.contains(answer), "{command}: {out}{errors}");
        }
    }
}
