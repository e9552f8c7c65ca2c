//! Premise selection by a graph network, which ranks the axioms by how likely a proof is to use them.

pub(crate) mod graph;
pub(crate) mod network;
pub(crate) mod summary;

use std::sync::OnceLock;

use solvers::{Budget, Stop};

use super::sine::distance_at_rank;
use super::{Selected, Sine, Theory, Token};
use graph::{Builder, Graph, Head, number};
use network::GraphNetwork;

/// Of a larger theory, the network sees the formulae that SInE reaches first.
pub(crate) const MOST_FORMULAE: usize = 4000;

static NETWORK: OnceLock<GraphNetwork> = OnceLock::new();

impl GraphNetwork {
    /// What ranks axioms.
    fn current() -> &'static GraphNetwork {
        NETWORK
            .get_or_init(|| include_str!("../../../data/axioms.txt").parse().expect("the trainer wrote it"))
    }

    /// Takes the place of the built-in one, unless that has been used.
    pub fn adopt(self) {
        _ = NETWORK.set(self);
    }
}

impl Graph {
    /// The numbers of its axioms, the best first.
    pub(crate) fn ranking(&self) -> Vec<u32> {
        let network = GraphNetwork::current();
        let scored = network.scores(&network.states(self)).into_iter().zip(&self.formulae);
        let mut axioms = Vec::from_iter(scored.filter(|(_, (_, is_axiom))| *is_axiom));
        axioms.sort_by(|a, b| b.0.total_cmp(&a.0));
        axioms.into_iter().map(|(_, &(index, _))| index).collect()
    }
}

impl Theory<'_> {
    pub(crate) fn graph(&self) -> Graph {
        let sine = Sine { tolerance: 50, generality: 8, max_axioms: MOST_FORMULAE as u32, depth: 0 };
        let mut budget = Budget::until(None);
        let selection = self.select(Some(&sine).filter(|_| self.len() > MOST_FORMULAE), &mut budget);
        let mut builder = Builder::default();
        for Selected { index, .. } in selection.unwrap_or_default().into_iter().take(2 * MOST_FORMULAE) {
            builder.add(index, self.input(index).role, self.tokens(index).iter().map(|&it| self.piece(it)));
        }
        builder.finish()
    }

    fn piece(&self, token: Token) -> (Head, usize) {
        let symbol = |arity| (Head::Symbol(number(token)), arity);
        match token {
            Token::Free(_) | Token::Bound(_) => (Head::Variable, 0),
            Token::Symbol(number) => symbol(self.symbol(number).arity()),
            Token::Numeral(index) => (Head::Symbol(number(self.number(index))), 0),
            Token::Operation(operation) => symbol(operation.arity()),
            Token::Distinct(count) => symbol(count as usize),
            Token::Equal => (Head::Equal, 2),
            Token::Not => (Head::Not, 1),
            Token::Junction(junctor, count) => (Head::Junction(junctor), count as usize),
            Token::Equivalent => (Head::Equivalent, 2),
            Token::Quantifier(quantifier, sort) => (Head::Binder(Some(quantifier), number(sort)), 1),
        }
    }

    /// So many of the best axioms, and the formulae that every selection has. A formula is the farther the worse its rank.
    pub(crate) fn select_premises(&self, count: usize, budget: &mut Budget) -> Result<Vec<Selected>, Stop> {
        // Like the triggers of SInE it is charged to no budget, and its size is bounded.
        let ranking = self.ranking.get_or_init(|| self.graph().ranking());
        let ranked = (0..)
            .zip(ranking)
            .take(count)
            .map(|(rank, &index)| Selected { index, distance: distance_at_rank(rank) });
        let given = self.particular.iter().chain(&self.favoured);
        let given = given.map(|&index| Selected { index, distance: self.starting_distance(index) });
        let mut selection = Vec::from_iter(given.chain(ranked));
        budget.spend(4 * selection.len() as u64)?;
        selection.sort_by_key(|selected| selected.index);
        selection.dedup_by_key(|selected| selected.index);
        Ok(selection)
    }
}
