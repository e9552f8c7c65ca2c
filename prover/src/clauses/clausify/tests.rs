use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use solvers::Limits;
use tptp_parser::{Connective, Expr, Kind, Name, Problem, Quantifier};

use super::*;
use crate::clauses::interpretation::oracle::has_small_model;

fn clauses(formula: &str) -> Vec<String> {
    Cnf::parse(&format!("fof(a, axiom, {formula}).")).texts()
}

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}

#[test]
fn clauses_pass_through_without_repeats_and_tautologies() {
    let cnf = Cnf::parse(
        "cnf(a, axiom, p(Y,X) | a = b | b = a | X != X | $false | p(Y,X)). cnf(b, axiom, q | ~q).
         cnf(c, axiom, a = a | q). cnf(d, negated_conjecture, ~q).",
    );
    assert_eq!(cnf.texts(), ["p(X0,X1) | a = b", "~q"]);
    assert_eq!(cnf.clauses.iter().map(|clause| clause.goal).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn truth_constants_vanish() {
    assert_eq!(clauses("(p <=> $false) & (q | $true) & ($true => r) & ! [X] : $true"), ["~p", "r"]);
    assert_eq!(clauses("p & ? [X] : $false"), ["$false"]);
}

#[test]
fn skolem_terms_take_only_the_variables_that_matter() {
    assert_eq!(clauses("! [X,Y] : (p(X) | ? [Z] : r(Y,Z))"), ["p(X0) | r(X1,sk1(X1))"]);
    assert_eq!(clauses("! [X] : ? [Y] : (r(X,Y) & ? [Z] : r(Y,Z))"), ["r(X0,sk1(X0))", "r(sk1(X0),sk2(X0))"]);
    assert_eq!(clauses("! [X] : ? [Y] : (p(X) & q(Y))"), ["p(X0)", "q(sk1)"]);
    let options = Options { miniscope: false, ..Options::default() };
    let wide = Cnf::parse_with("fof(a, axiom, ! [X] : ? [Y] : (p(X) & q(Y))).", &options);
    assert_eq!(wide.texts(), ["p(X0)", "q(sk1(X0))"]);
}

#[test]
fn conjectures_are_closed_conjoined_and_negated() {
    let cnf = Cnf::parse("cnf(a, conjecture, p(X)). fof(b, axiom, r). fof(c, conjecture, ? [X] : q(X)).");
    assert_eq!(cnf.texts(), ["r", "~p(sk1) | ~q(X0)"]);
}

#[test]
fn distinct_is_pairwise() {
    assert_eq!(clauses("$distinct(a,b,c)"), ["a != b", "a != c", "b != c"]);
    assert_eq!(clauses("~ $distinct(a,b,c)"), ["a = b | a = c | b = c"]);
}

#[test]
fn distinct_objects_do_not_vanish() {
    assert_eq!(clauses(r#"! [X,Y] : X = Y & (p("a","b") | $true)"#), ["X0 = X1", r#""a" != "b""#]);
}

#[test]
fn naming_keeps_the_number_of_clauses_linear() {
    assert!(clauses(&joined(100, " | ", |i| format!("(p{i} & q{i})"))).len() < 220);
    let parity = joined(100, "", |i| format!("(p{i} <=> ")) + "q" + &")".repeat(100);
    assert!(clauses(&parity).len() < 500);
}

#[test]
fn a_name_is_shared_and_has_only_the_directions_needed() {
    let text = "fof(a, axiom, ! [X] : ((a & b) | (p(X) & q(X) & r))).
                fof(b, axiom, ! [Z,Y] : ((s(Z) & c) | (p(Y) & q(Y) & r))).";
    let cnf = Cnf::parse_with(text, &Options { naming: 4, ..Options::default() });
    let definition = ["~def1(X0) | p(X0)", "~def1(X0) | q(X0)", "~def1(X0) | r"];
    let uses = [["a | def1(X0)", "b | def1(X0)"], ["s(X0) | def1(X1)", "c | def1(X0)"]];
    assert_eq!(cnf.texts(), [&uses[0][..], &definition, &uses[1]].concat());
}

#[test]
fn work_is_linear_in_the_width() {
    let work = |text: String| {
        let (problem, mut budget) = (text.parse::<Problem>().unwrap(), crate::testing::unlimited());
        clausify(&Theory::new(&problem).unwrap(), &Options::default(), &mut budget).unwrap();
        budget.spent()
    };
    for (role, separator) in
        [("axiom", " & "), ("axiom", " | "), ("conjecture", " & "), ("conjecture", " | ")]
    {
        let part = |i| format!("(! [X] : (p{i}(X) & ? [Y] : r(X,Y)))");
        let [small, large] =
            [500, 5000].map(|n| work(format!("fof(a, {role}, {}).", joined(n, separator, part))));
        assert!(large < 11 * small, "{role}{separator}: {small}, then {large}");
    }
}

#[test]
fn a_blow_up_ends_with_the_budget() {
    let text = format!("fof(a, axiom, {}).", joined(60, " | ", |i| format!("(p{i} & q{i})")));
    let (problem, options) = (text.parse::<Problem>().unwrap(), Options { naming: 0, ..Options::default() });
    let result =
        clausify(&Theory::new(&problem).unwrap(), &options, &mut Budget::new(Limits::default(), 100_000));
    assert_eq!(result.err(), Some(Stop::Work));
}

fn random_term(rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 => "c".into(),
        1 => format!("f({})", random_term(rng)),
        _ => ["X", "Y", "Z"][rng.usize(..3)].into(),
    }
}

fn random_formula(rng: &mut Rng, depth: u32) -> String {
    const CONNECTIVES: [&str; 10] = ["&", "&", "|", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"];
    match if depth == 0 { rng.u8(..12) } else { rng.u8(11..22) } {
        0 => format!("${}", rng.bool()),
        1 => format!("$distinct({},{})", random_term(rng), random_term(rng)),
        2..4 => format!("({} {} {})", random_term(rng), ["=", "!="][rng.usize(..2)], random_term(rng)),
        4..8 => format!("p({})", random_term(rng)),
        8..12 => format!("r({},{})", random_term(rng), random_term(rng)),
        12 => format!("~ {}", random_formula(rng, depth - 1)),
        13..16 => {
            let (sign, variables) = (["!", "?"][rng.usize(..2)], ["X", "Y", "Z", "Y,X"][rng.usize(..4)]);
            format!("({sign} [{variables}] : {})", random_formula(rng, depth - 1))
        }
        _ => {
            // Repeated parts make names that are shared.
            let left = random_formula(rng, depth - 1);
            let right =
                if rng.u8(..6) == 0 { left.replace('X', "Z") } else { random_formula(rng, depth - 1) };
            format!("({left} {} {right})", CONNECTIVES[rng.usize(..10)])
        }
    }
}

/// A random structure with two elements, which are the truth values too.
struct Structure(u64);

impl Structure {
    fn cell(&self, symbol: &str, arguments: &[bool]) -> bool {
        Rng::with_seed(FxBuildHasher.hash_one((self.0, symbol, arguments))).bool()
    }

    /// Clauses that have no other model.
    fn diagram(&self) -> String {
        let name = |element: bool| format!("\"{element}\"");
        let sign = |value: bool| if value { "" } else { "~" };
        let mut facts = vec![format!("X = {} | X = {}", name(false), name(true))];
        facts.push(format!("c = {}", name(self.cell("c", &[]))));
        for x in [false, true] {
            facts.push(format!("f({}) = {}", name(x), name(self.cell("f", &[x]))));
            facts.push(format!("{}p({})", sign(self.cell("p", &[x])), name(x)));
            facts.extend(
                [false, true].map(|y| format!("{}r({},{})", sign(self.cell("r", &[x, y])), name(x), name(y))),
            );
        }
        facts.iter().map(|fact| format!("cnf(fact, axiom, {fact}).")).collect()
    }

    fn value(&self, expr: Expr, scope: &[(Name, bool)]) -> bool {
        let parts = || expr.children().iter().map(|part| self.value(part, scope)).collect::<Vec<_>>();
        match expr.kind() {
            Kind::Variable(name) => scope.iter().rfind(|(bound, _)| *bound == name).unwrap().1,
            Kind::Truth(value) => value,
            Kind::Symbol(name, _) if expr.problem().spelling(name) != "$distinct" => {
                self.cell(expr.problem().spelling(name), &parts())
            }
            Kind::Not(_) => parts() == [false],
            Kind::And(_) => !parts().contains(&false),
            Kind::Or(_) => parts().contains(&true),
            Kind::Equal(..) | Kind::Binary(Connective::Iff, ..) => matches!(parts()[..], [a, b] if a == b),
            Kind::Binary(Connective::Implies, ..) => parts() != [true, false],
            Kind::Binary(Connective::ImpliedBy, ..) => parts() != [false, true],
            Kind::Binary(Connective::Nor, ..) => parts() == [false, false],
            Kind::Binary(Connective::Nand, ..) => parts() != [true, true],
            Kind::Quantified(quantifier, variables, body) => {
                let mut values = (0..1 << variables.len()).map(|bits| {
                    let bound = variables.iter().enumerate().map(|(at, it)| (it.name, bits >> at & 1 == 1));
                    self.value(body, &scope.iter().copied().chain(bound).collect::<Vec<_>>())
                });
                if quantifier == Quantifier::Forall { values.all(|it| it) } else { values.any(|it| it) }
            }
            _ => matches!(parts()[..], [a, b] if a != b),
        }
    }
}

#[test]
fn a_structure_extends_to_the_clauses_just_if_it_satisfies_the_formula() {
    let mut outcomes = [0; 2];
    for seed in 0..3000 {
        let (rng, structure) = (&mut Rng::with_seed(seed), Structure(seed));
        let prefix =
            ["X", "Y", "Z"].map(|variable| format!("{} [{variable}] : ", ["!", "?"][rng.usize(..2)]));
        let (role, depth) = (["axiom", "conjecture"][rng.usize(..2)], rng.u32(1..5));
        let text = format!("fof(a, {role}, {}{}).", prefix.concat(), random_formula(rng, depth));
        let holds = structure.value(text.parse::<Problem>().unwrap().formula(0).unwrap().formula(), &[]);
        let options =
            Options { naming: [1, 2, 8][rng.usize(..3)], miniscope: rng.bool(), ..Options::default() };
        let cnf = Cnf::parse_with(&(structure.diagram() + &text), &options);
        if cnf.clauses.iter().all(|clause| crate::logic::variable_bound(&cnf.terms, &clause.literals) < 6)
            && let Some(satisfiable) = has_small_model(&cnf)
        {
            assert_eq!(satisfiable, holds == (role == "axiom"), "seed {seed}: {text} {options:?}");
            outcomes[usize::from(satisfiable)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
