//! Reachability as Horn clauses over the constants `f` and `t`, with a relation for each kind of gate.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use solvers::circuit::{Aig, Edge, Gate};

use crate::system::{Formula, Node, System};

pub(super) fn clauses(system: &System, invariant: Formula) -> String {
    let Node::Atom { edge, reads_step } = system.formulae[invariant] else { unreachable!("not an atom") };
    let (mut aig, cone) = (system.aig.clone(), system.cone(vec![edge]));
    let [now, then] = [System::current, System::next].map(|leaf| {
        Vec::from_iter(system.state_bits().filter(|&bit| cone[bit]).map(|bit| leaf(system, bit).node()))
    });
    let (initial, step) = (system.relation(&mut aig, &cone, true), system.relation(&mut aig, &cone, false));
    let bad = step.iter().copied().filter(|_| reads_step).chain([!edge]).collect();

    let mut text = String::from("cnf(is_true, axiom, is_t(t)).\ncnf(is_false, axiom, is_f(f)).\n");
    for [a, b, x, y] in (0..16).map(|row| [8, 4, 2, 1].map(|column| row & column != 0)) {
        let (gate, [x, y, output]) = (gate_name(a, b), [x, y, x != a && y != b].map(letter));
        _ = writeln!(text, "cnf({gate}_{x}{y}, axiom, {gate}({x},{y},{output})).");
    }
    text + &rule(&aig, "initial", None, initial, Some(&now))
        + &rule(&aig, "step", Some(&now), step, Some(&then))
        + &rule(&aig, "violation", Some(&now), bad, None)
}

fn letter(value: bool) -> char {
    if value { 't' } else { 'f' }
}

/// Says which operands are negated.
fn gate_name(a: bool, b: bool) -> String {
    format!("and_{}{}", if a { 'n' } else { 'p' }, if b { 'n' } else { 'p' })
}

fn atom<'a>(predicate: &str, nodes: impl IntoIterator<Item = &'a usize>) -> String {
    let variables = Vec::from_iter(nodes.into_iter().map(|node| format!("N{node}")));
    if variables.is_empty() { predicate.into() } else { format!("{predicate}({})", variables.join(",")) }
}

/// If `from` is reachable and the edges are true, then `to` is reachable. As one long clause that would swamp a
/// prover, so each gate has a clause that hands on the values that are still needed.
fn rule(aig: &Aig, name: &str, from: Option<&[usize]>, edges: Vec<Edge>, to: Option<&[usize]>) -> String {
    let (mut seen, mut conditions) = (FxHashSet::default(), Vec::new());
    for conjunct in aig.conjuncts(edges) {
        for node in aig.cone([conjunct], |node| seen.insert(node)) {
            conditions.extend(match aig.gate(node) {
                Gate::And(a, b) => {
                    Some((gate_name(a.is_negated(), b.is_negated()), vec![a.node(), b.node(), node.node()]))
                }
                Gate::False => Some(("is_f".into(), vec![node.node()])),
                Gate::Leaf(_) => None,
            });
        }
        conditions.push((format!("is_{}", letter(!conjunct.is_negated())), vec![conjunct.node()]));
    }
    let reads = conditions.iter().map(|(_, nodes)| &nodes[..]).chain(to).enumerate();
    let last_use: FxHashMap<usize, usize> =
        reads.flat_map(|(at, nodes)| nodes.iter().map(move |&node| (node, at))).collect();
    let mut live = BTreeSet::from_iter(from.unwrap_or_default().iter().copied());
    let (mut text, mut premise) = (String::new(), from.map(|from| format!("~{}", atom("reach", from))));
    for (at, (predicate, nodes)) in conditions.iter().enumerate() {
        live.extend(nodes);
        live.retain(|node| last_use.get(node) > Some(&at));
        let head = atom(&format!("{name}{at}"), &live);
        let before = premise.replace(format!("~{head}")).map_or(String::new(), |premise| premise + " | ");
        _ = writeln!(text, "cnf({name}{at}, axiom, {before}~{} | {head}).", atom(predicate, nodes));
    }
    let literals = Vec::from_iter(premise.into_iter().chain(to.map(|to| atom("reach", to))));
    let role = if to.is_some() { "axiom" } else { "negated_conjecture" };
    text + &format!("cnf({name}, {role}, {}).\n", literals.join(" | "))
}
