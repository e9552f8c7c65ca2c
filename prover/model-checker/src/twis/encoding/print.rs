//! Terms as SMT-LIB or TPTP.

use std::fmt::Write;

use solvers::number::Rational;

use super::terms::{Bit, Gate, Sum, Terms};
use crate::twis::Language;

/// Deeper terms get a name, for the sake of their readers' stacks.
const MAX_DEPTH: u8 = 8;

/// The declarations, definitions and assertions.
pub(super) fn print(terms: &Terms, language: Language) -> String {
    let mut printer =
        Printer { terms, is_tptp: language == Language::Tptp, is_named: named(terms), out: String::new() };
    (0..terms.variables.len()).for_each(|variable| printer.declare(variable));
    (0..terms.gates.len()).for_each(|gate| printer.define(gate));
    terms.assertions.iter().enumerate().for_each(|(number, &bit)| printer.assert(number, bit));
    printer.out
}

/// The conjunctions that are used twice, or lie too deep.
fn named(terms: &Terms) -> Vec<bool> {
    let (mut uses, mut depths) = (vec![0u8; terms.gates.len()], vec![0u8; terms.gates.len()]);
    terms.assertions.iter().for_each(|bit| uses[bit.gate()] = uses[bit.gate()].saturating_add(1));
    let mut is_named = vec![false; terms.gates.len()];
    for (number, gate) in terms.gates.iter().enumerate().skip(1).rev() {
        let (Gate::All(operands), 1..) = (gate, uses[number]) else { continue };
        is_named[number] = uses[number] > 1 || depths[number] == MAX_DEPTH;
        for operand in operands.iter().map(|bit| bit.gate()) {
            uses[operand] = uses[operand].saturating_add(1);
            depths[operand] = if is_named[number] { 1 } else { depths[number] + 1 };
        }
    }
    is_named
}

struct Printer<'a> {
    terms: &'a Terms,
    is_tptp: bool,
    is_named: Vec<bool>,
    out: String,
}

impl Printer<'_> {
    fn declare(&mut self, variable: usize) {
        let name = self.terms.name(variable);
        _ = match (self.is_tptp, self.terms.variables[variable].1) {
            (true, true) => writeln!(self.out, "tff({name}_type, type, {name}: $int)."),
            (true, false) => writeln!(self.out, "tff({name}_type, type, {name}: $o)."),
            (false, true) => writeln!(self.out, "(declare-fun {name} () Int)"),
            (false, false) => writeln!(self.out, "(declare-fun {name} () Bool)"),
        };
    }

    /// Not by `define-fun`, which Z3 takes longer to expand than to solve the problem.
    fn define(&mut self, gate: usize) {
        if !self.is_named[gate] {
            return;
        }
        let body = self.gate(gate, false);
        _ = if self.is_tptp {
            writeln!(
                self.out,
                "tff(g{gate}_type, type, g{gate}: $o).\ntff(g{gate}_is, axiom, g{gate} <=> {body})."
            )
        } else {
            writeln!(self.out, "(declare-fun g{gate} () Bool)\n(assert (= g{gate} {body}))")
        };
    }

    fn assert(&mut self, number: usize, bit: Bit) {
        let body = self.bit(bit);
        _ = if self.is_tptp {
            writeln!(self.out, "tff(a{number}, axiom, {body}).")
        } else {
            writeln!(self.out, "(assert {body})")
        };
    }

    fn bit(&self, bit: Bit) -> String {
        if self.is_named[bit.gate()] {
            return self.signed(format!("g{}", bit.gate()), bit.is_negated());
        }
        self.gate(bit.gate(), bit.is_negated())
    }

    fn gate(&self, gate: usize, is_negated: bool) -> String {
        match &self.terms.gates[gate] {
            Gate::Flag(variable) => self.signed(self.terms.name(*variable), is_negated),
            Gate::All(operands) if operands.is_empty() => {
                format!("{}{}", if self.is_tptp { "$" } else { "" }, !is_negated)
            }
            Gate::All(operands) => {
                let operands =
                    Vec::from_iter(operands.iter().map(|&it| self.bit(if is_negated { !it } else { it })));
                if self.is_tptp {
                    format!("({})", operands.join(if is_negated { " | " } else { " & " }))
                } else {
                    format!("({} {})", if is_negated { "or" } else { "and" }, operands.join(" "))
                }
            }
            Gate::NotPositive(sum) => {
                let relation = if is_negated { [">", "$greater"] } else { ["<=", "$lesseq"] };
                self.apply(relation, self.sides(sum))
            }
            Gate::Zero(sum) => {
                let [left, right] = self.sides(sum);
                let equation =
                    if self.is_tptp { format!("({left} = {right})") } else { format!("(= {left} {right})") };
                self.signed(equation, is_negated)
            }
        }
    }

    fn signed(&self, atom: String, is_negated: bool) -> String {
        match (is_negated, self.is_tptp) {
            (false, _) => atom,
            (true, true) => format!("~ {atom}"),
            (true, false) => format!("(not {atom})"),
        }
    }

    /// What is added and what is taken away, so that no number is negative.
    fn sides(&self, sum: &Sum) -> [String; 2] {
        [1, -1].map(|sign| {
            let part =
                |(variable, factor): &(usize, Rational)| match (self.terms.name(*variable), factor.abs()) {
                    (name, factor) if factor == Rational::ONE => name,
                    (name, factor) => self.apply(["*", "$product"], [factor.to_string(), name]),
                };
            let parts = sum.terms.iter().filter(|term| term.1.sign() == sign).map(part);
            let constant = (sum.constant.sign() == sign).then(|| sum.constant.abs().to_string());
            self.total(&Vec::from_iter(parts.chain(constant)))
        })
    }

    fn total(&self, parts: &[String]) -> String {
        match parts {
            [] => "0".into(),
            [only] => only.clone(),
            _ if self.is_tptp => {
                let (left, right) = parts.split_at(parts.len() / 2);
                format!("$sum({}, {})", self.total(left), self.total(right))
            }
            _ => format!("(+ {})", parts.join(" ")),
        }
    }

    fn apply(&self, [smtlib, tptp]: [&str; 2], [left, right]: [String; 2]) -> String {
        if self.is_tptp { format!("{tptp}({left}, {right})") } else { format!("({smtlib} {left} {right})") }
    }
}
