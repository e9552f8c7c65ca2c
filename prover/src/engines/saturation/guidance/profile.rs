//! What the input says of each symbol and term, and where each pair of symbols has been seen.

use rustc_hash::FxHashSet;

use super::relevance::Relevance;
use crate::clauses::InputClause;
use crate::learning::measures::log;
use crate::logic::{Literal, Mark, Origin, Symbol, Term, Terms};

/// The numbers that stand for a symbol. A clause has their mean over its symbols, and their greatest.
pub(super) type SymbolFeatures = [f32; 12];

/// Those of a numeral that the search has made.
const NOVEL: SymbolFeatures = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 4.0, 4.0, 0.0, 0.0];
/// SInE distances beyond this all count the same.
pub(super) const FARTHEST: u8 = 8;

/// Where an [`Edge`] occurs, and in the low bits how often among the active clauses.
#[derive(Clone, Copy, Default)]
pub(super) struct Frequency(u8);

impl Frequency {
    pub(super) const MOST: u8 = 31;
    pub(super) const INPUT: u8 = 32;
    pub(super) const GOAL: u8 = 64;
    /// In an active descendant of the goal that has no positive literal.
    pub(super) const SUBGOAL: u8 = 128;

    #[inline]
    pub(super) fn has(self, place: u8) -> bool {
        self.0 & place != 0
    }

    #[inline]
    pub(super) fn count(self) -> u8 {
        self.0 & Self::MOST
    }
}

/// A symbol at an argument of another, hashed.
#[derive(Clone, Copy)]
pub(super) struct Edge(u16);

impl Edge {
    /// The edge that leads to the top of a literal.
    pub(super) fn root(positive: bool) -> Edge {
        Edge(positive.into())
    }

    #[inline]
    pub(super) fn below(symbol: Symbol, position: usize) -> Edge {
        Edge(
            (symbol.0.wrapping_mul(8).wrapping_add(position as u32 + 2).wrapping_mul(0x9e37_79b1) >> 16)
                as u16,
        )
    }

    #[inline]
    fn slot(self, symbol: Symbol) -> usize {
        usize::from(self.0 ^ (symbol.0.wrapping_mul(0x85eb_ca6b) >> 16) as u16)
    }

    /// Visits each application in a term, with the slot of the edge that leads to it.
    fn walk(self, terms: &Terms, term: Term, visit: &mut impl FnMut(Term, usize)) {
        if !term.is_variable() {
            let head = terms.head(term);
            visit(term, self.slot(head));
            for (position, &arg) in terms.args(term).iter().enumerate() {
                Edge::below(head, position).walk(terms, arg, visit);
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Usage {
    clauses: u32,
    /// The last of them, counted from 1.
    last: u32,
    goals: u32,
    /// How much nearer to the goal than [`FARTHEST`].
    nearness: u8,
    /// As the top of a negative and of a positive literal.
    tops: [u32; 2],
}

pub(super) struct Profile {
    features: Vec<SymbolFeatures>,
    /// For each sign, the logarithm of how many input literals have the symbol at their top.
    tops: Vec<[f32; 2]>,
    edges: Vec<Frequency>,
    goal_terms: FxHashSet<Term>,
    /// The terms of the input come before it.
    pub(super) input: Mark,
}

impl Profile {
    pub(super) fn new(terms: &Terms, input: &[InputClause], relevance: &Relevance) -> Profile {
        let mut profile = Profile {
            features: Vec::new(),
            tops: Vec::new(),
            edges: vec![Frequency::default(); 1 << u16::BITS],
            goal_terms: FxHashSet::default(),
            input: terms.mark(),
        };
        let mut usages = vec![Usage::default(); terms.signature.len()];
        for (number, clause) in (1..).zip(input) {
            let distance = if clause.goal { 0 } else { clause.distance.clamp(1, FARTHEST) };
            for literal in &clause.literals {
                for side in literal.sides().filter(|side| !side.is_variable()) {
                    usages[terms.head(side).index()].tops[usize::from(literal.positive)] += 1;
                    Edge::root(literal.positive).walk(terms, side, &mut |term, slot| {
                        profile.edges[slot].0 |= Frequency::INPUT;
                        if clause.goal {
                            profile.edges[slot].0 |= Frequency::GOAL;
                            profile.goal_terms.insert(term);
                        }
                        let usage = &mut usages[terms.head(term).index()];
                        let new = u32::from(std::mem::replace(&mut usage.last, number) != number);
                        usage.clauses += new;
                        usage.goals += new * u32::from(clause.goal);
                        usage.nearness = usage.nearness.max(FARTHEST - distance);
                    });
                }
            }
        }
        for (symbol, usage) in terms.signature.symbols().zip(usages) {
            let declaration = &terms.signature[symbol];
            let rarity = 1.0 - log(usage.clauses) / log(input.len() as u32 + 1);
            let in_goal = f32::from(usage.goals > 0);
            profile.features.push([
                in_goal,
                in_goal / usage.clauses.saturating_sub(usage.goals).isqrt().max(1) as f32,
                log((FARTHEST - usage.nearness).into()),
                rarity,
                f32::from(declaration.origin == Origin::Skolem && usage.goals == 0),
                f32::from(declaration.origin == Origin::Definition),
                f32::from(declaration.arity() == 0),
                f32::from(declaration.is_interpreted()),
                relevance.symbols[symbol.index()][0],
                relevance.symbols[symbol.index()][1],
                log(declaration.arity() as u32),
                f32::from(declaration.origin == Origin::Skolem && declaration.arity() > 0),
            ]);
            profile.tops.push(usage.tops.map(log));
        }
        profile
    }

    /// Notes the edges of a clause that has become active.
    pub(super) fn count_edges(&mut self, terms: &Terms, literals: &[Literal], from_goal: bool) {
        let subgoal = from_goal && literals.iter().all(|literal| !literal.positive);
        for (literal, side) in literals.iter().flat_map(|it| it.sides().map(move |side| (it, side))) {
            Edge::root(literal.positive).walk(terms, side, &mut |_, slot| {
                let frequency = &mut self.edges[slot];
                frequency.0 += u8::from(frequency.count() < Frequency::MOST);
                frequency.0 |= if subgoal { Frequency::SUBGOAL } else { 0 };
            });
        }
    }

    #[inline]
    pub(super) fn features(&self, symbol: Symbol) -> &SymbolFeatures {
        self.features.get(symbol.index()).unwrap_or(&NOVEL)
    }

    /// The logarithm of how many input literals of this sign have the symbol at their top.
    pub(super) fn tops(&self, symbol: Symbol, positive: bool) -> f32 {
        self.tops.get(symbol.index()).map_or(0.0, |tops| tops[usize::from(positive)])
    }

    /// As far as a hash tells.
    #[inline]
    pub(super) fn frequency(&self, edge: Edge, symbol: Symbol) -> Frequency {
        self.edges[edge.slot(symbol)]
    }

    #[inline]
    pub(super) fn is_goal_term(&self, term: Term) -> bool {
        self.goal_terms.contains(&term)
    }
}
