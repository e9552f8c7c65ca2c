//! Products of a system with bits that watch it, such as the tableau of an LTL formula.

use rustc_hash::FxHashMap;
use solvers::circuit::Edge;

use super::{Constraint, Formula, Node, System};

impl System {
    /// The system whose fair paths are those of this one that satisfy `formula`. It has one more bit for each
    /// temporal operator: a promise about the future that each step must keep, or a memory of the past.
    pub(crate) fn with_tableau(&self, formula: Formula) -> System {
        let mut product = self.clone();
        let mut holds: FxHashMap<Formula, Edge> = FxHashMap::default();
        let mut promises = FxHashMap::default();
        for part in self.formulae.below(formula) {
            let node = self.formulae[part];
            let operands: Vec<Edge> = node.operands().iter().map(|operand| holds[operand]).collect();
            let edge = match (node, &operands[..]) {
                (Node::Atom { edge, .. }, _) => edge,
                (Node::And(..), &[f, g]) => product.aig.and(f, g),
                (Node::Or(..), &[f, g]) => product.aig.or(f, g),
                (Node::Next(_, operand), &[f]) => {
                    let bit = *promises.entry(operand).or_insert_with(|| product.promise(|_, _| f));
                    product.next(bit)
                }
                (Node::Yesterday(first, _), &[f]) => {
                    let bit = product.memory(first, |_, _| f);
                    product.current(bit)
                }
                (Node::Until(..) | Node::Release(..), &[f, g]) => {
                    let is_until = matches!(node, Node::Until(..));
                    let bit = product.promise(|system, later| system.expand(is_until, f, g, later));
                    promises.insert(part, bit);
                    if is_until {
                        let is_not_put_off = product.aig.implies(product.current(bit), g);
                        product.justice.push(is_not_put_off);
                    }
                    product.current(bit)
                }
                _ => {
                    let (is_since, f, g) = (matches!(node, Node::Since(..)), operands[0], operands[1]);
                    let bit =
                        product.memory(!is_since, |system, before| system.expand(is_since, f, g, before));
                    product.expand(is_since, f, g, product.current(bit))
                }
            };
            holds.insert(part, edge);
        }
        let root = promises.get(&formula).copied().unwrap_or_else(|| product.promise(|_, _| holds[&formula]));
        product.bits[root].init = Some(Edge::TRUE);
        product
    }

    /// The same system with compassion on states alone, unless it has that already. A condition that reads an input
    /// recurs just if a bit that remembers it does.
    pub(crate) fn with_compassion_on_states(&self) -> Option<System> {
        let reads_input = |edge| self.aig.support(edge).into_iter().any(|leaf| self.bits[leaf / 2].is_input);
        let mut product = None;
        for (at, &pair) in self.compassion.iter().enumerate() {
            if reads_input(pair.0) || reads_input(pair.1) {
                let product = product.get_or_insert_with(|| self.clone());
                let bits = [pair.0, pair.1].map(|condition| product.memory(false, |_, _| condition));
                product.compassion[at] = bits.map(|bit| product.current(bit)).into();
            }
        }
        product
    }

    /// `g | f & rest` for until and since, and `g & (f | rest)` for their duals.
    fn expand(&mut self, is_strong: bool, f: Edge, g: Edge, rest: Edge) -> Edge {
        let [f, g, rest] = [f, g, rest].map(|edge| edge.negated_if(!is_strong));
        let goes_on = self.aig.and(f, rest);
        self.aig.or(g, goes_on).negated_if(!is_strong)
    }

    fn add_bit(&mut self) -> usize {
        let bit = self.add_bits(1, false).start;
        self.init_order.push(bit);
        self.step_order.push(bit);
        bit
    }

    /// A bit that equals a condition on the step that leaves its state. `meaning` is given its next value.
    fn promise(&mut self, meaning: impl FnOnce(&mut System, Edge) -> Edge) -> usize {
        let bit = self.add_bit();
        let meaning = meaning(self, self.next(bit));
        let edge = !self.aig.xor(self.current(bit), meaning);
        self.transition.push(Constraint { edge, owner: None });
        bit
    }

    /// A bit that holds the value of a condition on the step before. `meaning` is given its current value.
    fn memory(&mut self, first: bool, meaning: impl FnOnce(&mut System, Edge) -> Edge) -> usize {
        let bit = self.add_bit();
        self.bits[bit].init = Some(Edge::constant(first));
        self.bits[bit].step = Some(meaning(self, self.current(bit)));
        bit
    }
}
