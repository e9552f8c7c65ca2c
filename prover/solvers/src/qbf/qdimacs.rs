//! QDIMACS on the solver for circuits.
//!
//! Expansion copies every inner variable, and learns little from one that only names a gate. So the gates are
//! recovered: an existential variable that clauses define by variables no further in is replaced by its definition.

use formats::dimacs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Qbf;
use crate::budget::{Budget, on_deep_stack};
use crate::circuit::{Aig, Edge};

/// The solver recurses on the blocks, and keeps the inner ones for each.
const MOST_BLOCKS: usize = 2000;

/// Whether a formula is true. With it comes the winning move, as literals, if the outermost block is the winner's.
///
/// # Errors
/// Why there is no answer.
pub fn decide(formula: &dimacs::Qbf, budget: Budget) -> Result<(bool, Vec<i32>), String> {
    if formula.prefix.len() > MOST_BLOCKS {
        return Err(format!("there are more than {MOST_BLOCKS} alternating blocks of quantifiers"));
    }
    let Circuit { aig, blocks, matrix, edges } = Circuit::of(formula);
    // The solver's first player is existential, so a universal one plays for the negation.
    let is_negated = formula.prefix.first().is_some_and(|block| block.universal);
    on_deep_stack(move || {
        let mut game = Qbf::new(aig, blocks, matrix.negated_if(is_negated));
        if !game.solve(&budget).map_err(|stop| stop.to_string())? {
            return Ok((is_negated, Vec::new()));
        }
        let holds = game.model();
        let outermost = formula.prefix.iter().take(1).flat_map(|block| &block.variables).map(|&it| it as i32);
        Ok((!is_negated, outermost.map(|it| if holds(edges[&it]) { it } else { -it }).collect()))
    })
}

/// A way to define a literal.
struct Gate {
    output: i32,
    /// The conjuncts, or a condition and two branches.
    inputs: Vec<i32>,
    is_choice: bool,
}

struct Circuit {
    aig: Aig,
    blocks: Vec<Vec<Edge>>,
    matrix: Edge,
    /// By literal.
    edges: FxHashMap<i32, Edge>,
}

impl Circuit {
    /// Goes through the variables from the outside in. Each becomes a leaf, unless a gate has defined it by then.
    fn of(formula: &dimacs::Qbf) -> Circuit {
        let clauses = Vec::from_iter(formula.matrix.clauses().map(|clause| sorted(clause.to_vec())));
        let mut levels = FxHashMap::default();
        for (level, block) in formula.prefix.iter().enumerate() {
            levels.extend(block.variables.iter().map(|&variable| (variable, level)));
        }
        let level = |literal: i32| levels[&literal.unsigned_abs()];
        let mut gates = gates(&clauses);
        gates.retain(|Gate { output, inputs, .. }| {
            !formula.prefix[level(*output)].universal
                && inputs.iter().all(|&input| level(input) <= level(*output))
        });
        let mut missing = Vec::from_iter(gates.iter().map(|gate| gate.inputs.len()));
        let mut readers: FxHashMap<i32, Vec<usize>> = FxHashMap::default();
        for (number, gate) in gates.iter().enumerate() {
            gate.inputs.iter().for_each(|input| readers.entry(input.abs()).or_default().push(number));
        }

        let (mut aig, mut edges) = (Aig::default(), FxHashMap::<i32, Edge>::default());
        let (mut blocks, mut definitions) = (vec![Vec::new(); formula.prefix.len()], FxHashSet::default());
        for variable in formula.prefix.iter().flat_map(|block| sorted(block.variables.clone())) {
            let mut ready = vec![(variable as i32, None::<&Gate>)];
            while let Some((literal, gate)) = ready.pop() {
                if edges.contains_key(&literal) {
                    continue;
                }
                let edge = match gate {
                    Some(gate) => gate.build(&mut aig, &edges),
                    None => aig.fresh(),
                };
                match gate {
                    Some(gate) => definitions.extend(gate.clauses()),
                    None => blocks[level(literal)].push(edge),
                }
                edges.extend([(literal, edge), (-literal, !edge)]);
                for number in readers.remove(&literal.abs()).into_iter().flatten() {
                    missing[number] -= 1;
                    ready
                        .extend((missing[number] == 0).then(|| (gates[number].output, Some(&gates[number]))));
                }
            }
        }
        let rest = clauses.iter().filter(|&clause| !definitions.contains(clause));
        let rest = Vec::from_iter(rest.map(|clause| aig.any(clause.iter().map(|literal| edges[literal]))));
        Circuit { matrix: aig.all(rest), aig, blocks, edges }
    }
}

impl Gate {
    fn build(&self, aig: &mut Aig, edges: &FxHashMap<i32, Edge>) -> Edge {
        match Vec::from_iter(self.inputs.iter().map(|input| edges[input]))[..] {
            [condition, then, otherwise] if self.is_choice => aig.ite(condition, then, otherwise),
            ref conjuncts => aig.all(conjuncts.iter().copied()),
        }
    }

    /// The clauses that say just what it does.
    fn clauses(&self) -> impl Iterator<Item = Vec<i32>> + use<> {
        let x = self.output;
        let clauses = match self.inputs[..] {
            [c, a, b] if self.is_choice => {
                vec![vec![-c, -a, x], vec![-c, a, -x], vec![c, -b, x], vec![c, b, -x]]
            }
            ref inputs => {
                let base = inputs.iter().map(|input| -input).chain([x]).collect();
                inputs.iter().map(|&input| vec![-x, input]).chain([base]).collect()
            }
        };
        clauses.into_iter().map(sorted)
    }
}

/// Gates whose clauses are all among these.
fn gates(clauses: &[Vec<i32>]) -> Vec<Gate> {
    let short = FxHashSet::from_iter(clauses.iter().filter(|clause| clause.len() <= 3).map(Vec::as_slice));
    let has = |clause: &mut [i32]| {
        clause.sort_unstable();
        short.contains(&*clause)
    };
    // By an output and a condition: what the output equals under that.
    let (mut gates, mut branches) = (Vec::new(), FxHashMap::default());
    for clause in clauses.iter().filter(|clause| clause.len() > 1) {
        for &output in clause {
            let inputs = clause.iter().filter(|&&other| other != output).map(|other| -other);
            if inputs.clone().all(|input| has(&mut [-output, input])) {
                gates.push(Gate { output, inputs: inputs.collect(), is_choice: false });
            } else if clause.len() == 3 && output > 0 {
                let pair = Vec::from_iter(inputs);
                for (condition, then) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                    if has(&mut [-condition, then, -output]) {
                        branches.insert((output, condition), then);
                        gates.extend(branches.get(&(output, -condition)).map(|&otherwise| Gate {
                            output,
                            inputs: vec![condition, then, otherwise],
                            is_choice: true,
                        }));
                    }
                }
            }
        }
    }
    gates
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
