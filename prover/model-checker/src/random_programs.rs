//! The random Boolean programs and the 24 CTL properties of Zhang's comparison of QBF with BDDs.

use std::fmt::Write;
use std::ops::RangeInclusive;

use fastrand::Rng;

/// A kind of random program. Half of the variables are shared, and the others are dealt out to the processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Three processes. A step sets each variable that its process sees to the negation of one of them.
    Concurrent,
    /// Two processes. Each goes round as many transitions as there are shared variables, of four such assignments.
    Sequential,
}

/// A program, in SMV.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RandomProgram {
    /// The modules. `main` is the last, so that specifications can be appended.
    pub model: String,
    /// The formulae p01 to p24.
    pub properties: Vec<String>,
}

impl RandomProgram {
    /// The numbers of Boolean variables that a program can have.
    pub const SIZES: RangeInclusive<usize> = 6..=1000;

    /// The same arguments always give the same program. There is none for a size outside [`SIZES`](Self::SIZES).
    pub fn new(family: Family, size: usize, seed: u64) -> Option<RandomProgram> {
        if !Self::SIZES.contains(&size) {
            return None;
        }
        let mut rng = Rng::with_seed(seed);
        let processes = if family == Family::Concurrent { 3 } else { 2 };
        let names: Vec<String> = (1..=size).map(|number| format!("v{number}")).collect();
        let (shared, locals) = names.split_at(size / 2);
        let own = |process: usize| {
            &locals[process * locals.len() / processes..(process + 1) * locals.len() / processes]
        };
        let arguments = shared.join(", ");

        let mut model = String::new();
        for process in 1..processes {
            _ = writeln!(
                model,
                "MODULE p{process}t({arguments})\n{}",
                body(family, shared, own(process), &mut rng)
            );
        }
        model += "MODULE main\nVAR\n";
        shared.iter().for_each(|name| _ = writeln!(model, "  {name} : boolean;"));
        (1..processes)
            .for_each(|process| _ = writeln!(model, "  p{process} : process p{process}t({arguments});"));
        model += "ASSIGN\n";
        shared.iter().for_each(|name| {
            _ = writeln!(model, "  init({name}) := {};", if rng.bool() { "TRUE" } else { "FALSE" })
        });
        model += &body(family, shared, own(0), &mut rng);
        Some(RandomProgram {
            model,
            properties: [properties(shared, "|", "&"), properties(shared, "&", "|")].concat(),
        })
    }
}

/// The local variables and the assignments of one process.
fn body(family: Family, shared: &[String], locals: &[String], rng: &mut Rng) -> String {
    let mut text = String::from("VAR\n");
    locals.iter().for_each(|name| _ = writeln!(text, "  {name} : boolean;"));
    let places: Vec<String> = (0..shared.len()).map(|place| format!("c{place}")).collect();
    if family == Family::Sequential {
        _ = writeln!(text, "  cp : {{{}}};", places.join(", "));
    }
    text += "ASSIGN\n";
    locals.iter().for_each(|name| _ = writeln!(text, "  init({name}) := FALSE;"));
    let visible = [shared, locals].concat();
    // Drawn as 32 bits, so that every platform draws alike.
    let mut draw = |count: usize| rng.u32(..count as u32) as usize;
    if family == Family::Concurrent {
        visible
            .iter()
            .for_each(|name| _ = writeln!(text, "  next({name}) := !{};", visible[draw(visible.len())]));
        return text;
    }
    let (mut moves, mut cases) = (String::new(), vec![String::new(); visible.len()]);
    for (at, place) in places.iter().enumerate() {
        _ = write!(moves, "cp = {place} : {}; ", places[(at + 1) % places.len()]);
        let mut targets = Vec::from_iter(0..visible.len());
        for _ in 0..4 {
            let target = targets.swap_remove(draw(targets.len()));
            _ = write!(cases[target], "cp = {place} : !{}; ", visible[draw(visible.len())]);
        }
    }
    _ = writeln!(text, "  init(cp) := c0;\n  next(cp) := case {moves}esac;");
    visible
        .iter()
        .zip(cases)
        .for_each(|(name, cases)| _ = writeln!(text, "  next({name}) := case {cases}TRUE : {name}; esac;"));
    text
}

/// Twelve of the properties. NuSMV has no release, so that is written with until.
fn properties(shared: &[String], or: &str, and: &str) -> Vec<String> {
    let any = |names: &[String]| format!("({})", names.join(&format!(" {or} ")));
    let (all, rest) = (any(shared), any(&shared[2..]));
    let mut properties = vec![format!("AG {all}"), format!("AF {all}")];
    for (outer, inner) in [("AG", "AF"), ("AG", "EF"), ("EG", "AF"), ("EG", "EF")] {
        properties.push(format!("{outer} (v1 -> {inner} (v2 {and} {rest}))"));
    }
    properties.extend(["A", "E"].map(|paths| format!("A [v1 U {paths} [v2 U {rest}]]")));
    properties.extend(["E", "A"].map(|dual| format!("A [v1 U !{dual} [!v2 U !{rest}]]")));
    properties.extend(["A", "E"].map(|paths| format!("!E [!{paths}X v1 U !{paths}X {paths} [v2 U {rest}]]")));
    properties
}
