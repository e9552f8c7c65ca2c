//! A problem as a graph without names. It joins each formula to its *traits*: its symbols, the sorts that it
//! quantifies over, which symbol it has in which argument of which other, and the shapes of its subterms.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::input::Role;
use crate::learning::measures::{depth_of, log, share};
use crate::logic::{Junctor, Quantifier};

/// How many numbers describe a node before it has heard from its neighbours.
pub(super) const FEATURES: usize = 24;
/// The first so many tell how near it is to the goal.
pub(super) const WALKS: usize = 2;
const STEPS: usize = 5;
/// The last so many of a formula tell its place in the problem.
pub const PLACE: usize = 3;
/// An edge's kind is a set of the four flags below.
pub(super) const KINDS: usize = 16;
const POSITIVE: u8 = 1;
const NEGATIVE: u8 = 2;
/// The trait is that of an atom, or of a side of an equation.
const OUTERMOST: u8 = 4;
/// It has only variables for arguments there.
const GENERAL: u8 = 8;

/// So many pieces of a formula are looked at; fewer once so many have been in all, which bounds time and memory.
const LONGEST: usize = 3000;
const SHORTEST: usize = 30;
const MOST_PIECES: usize = 500_000;

/// A piece of a formula in prefix notation. It comes with the number of its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    Variable,
    /// Any number that tells it from the others.
    Symbol(u64),
    Equal,
    Not,
    Junction(Junctor),
    Equivalent,
    /// A quantifier, or else an abstraction, with a number for the sort of its variable.
    Binder(Option<Quantifier>, u64),
}

/// A number that stands for the value. It is scrambled, since sums of this hasher's values often agree.
pub(crate) fn number(value: impl Hash) -> u64 {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(value)).u64(..)
}

/// An edge, as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The node of the other side.
    pub other: u32,
    /// A small number, which tells how the formula has the trait.
    pub kind: u8,
}

/// The formulae of a graph, or its traits.
#[derive(Clone, Debug, Default)]
pub struct Side {
    /// Those of each node.
    pub features: Vec<[f32; FEATURES]>,
    edges: Vec<Edge>,
    /// Where each node's edges end.
    ends: Vec<usize>,
}

impl Side {
    /// Those of a node.
    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    fn push(&mut self, features: &[f32], edges: impl Iterator<Item = Edge>) {
        let mut all = [0.0; FEATURES];
        all[WALKS..][..features.len()].copy_from_slice(features);
        self.features.push(all);
        self.edges.extend(edges);
        self.ends.push(self.edges.len());
    }
}

/// A bipartite graph. A trait that only one formula has is left out, as it joins nothing.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The formulae, and then the traits.
    pub sides: [Side; 2],
    /// The number of each formula in the problem, and whether it is an axiom, which a selection may leave out.
    pub formulae: Vec<(u32, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    /// Each formula has it, and hears of the whole problem through it.
    Problem,
    Symbol(Head),
    Sort(u64),
    Argument(u64),
    /// A subterm or a subformula, in which all variables look alike.
    Shape(u64),
}

/// A subterm or a subformula that has been read.
#[derive(Clone, Copy)]
struct Part {
    head: Head,
    arity: usize,
    shape: u64,
    size: u32,
    depth: u32,
    variables: u32,
}

struct Formula {
    index: u32,
    role: Role,
    whole: Part,
    counts: Counts,
    edges: Vec<Edge>,
}

#[derive(Default)]
struct Counts {
    positive: u32,
    negative: u32,
    equations: u32,
    equivalences: u32,
    universal: u32,
    existential: u32,
    /// Abstractions, and variables that are applied or are atoms.
    higher: u32,
}

/// Takes formulae in the order of the problem.
#[derive(Default)]
pub(crate) struct Builder {
    formulae: Vec<Formula>,
    pieces: usize,
    numbers: FxHashMap<Trait, u32>,
    /// Each with the first part that had it.
    traits: Vec<(Trait, Part)>,
    /// Those of the formula at hand.
    edges: Vec<Edge>,
    counts: Counts,
}

impl Builder {
    pub(crate) fn add(&mut self, index: u32, role: Role, pieces: impl Iterator<Item = (Head, usize)>) {
        let sign = if role.is_conjecture() { NEGATIVE } else { POSITIVE };
        let length = if self.pieces < MOST_PIECES || role.is_conjecture() { LONGEST } else { SHORTEST };
        let Some(whole) = self.read(&mut pieces.take(length), sign | OUTERMOST, true) else { return };
        self.pieces += whole.size as usize;
        self.join(Trait::Problem, whole, 0);
        let mut edges = std::mem::take(&mut self.edges);
        edges.sort_unstable_by_key(|edge| edge.other);
        edges.dedup_by(|next, edge| {
            edge.kind |= if next.other == edge.other { next.kind } else { 0 };
            next.other == edge.other
        });
        self.formulae.push(Formula { index, role, whole, counts: std::mem::take(&mut self.counts), edges });
    }

    fn join(&mut self, key: Trait, part: Part, kind: u8) {
        let other = *self.numbers.entry(key).or_insert_with(|| {
            self.traits.push((key, part));
            self.traits.len() as u32 - 1
        });
        self.edges.push(Edge { other, kind });
    }

    fn read(
        &mut self,
        pieces: &mut impl Iterator<Item = (Head, usize)>,
        place: u8,
        is_formula: bool,
    ) -> Option<Part> {
        let (head, arity) = pieces.next()?;
        self.count(head, arity, place, is_formula);
        let inner = match head {
            Head::Not => place & OUTERMOST | (place & POSITIVE) << 1 | (place & NEGATIVE) >> 1,
            Head::Equivalent => place | POSITIVE | NEGATIVE,
            Head::Symbol(_) | Head::Variable => place & !OUTERMOST,
            _ => place,
        };
        let is_term = matches!(head, Head::Symbol(_) | Head::Variable | Head::Equal);
        let is_ordered = matches!(head, Head::Symbol(_) | Head::Variable);
        let variables = u32::from(head == Head::Variable);
        let mut part = Part { head, arity, shape: number(head), size: 1, depth: 1, variables };
        for at in 0..arity {
            let Some(operand) = self.read(pieces, inner, is_formula && !is_term) else { break };
            let at = if is_ordered { at } else { 0 };
            if is_term && operand.head != Head::Variable {
                self.join(Trait::Argument(number((head, at, operand.head))), operand, place);
            }
            part.shape = part.shape.wrapping_add(number((head, at, operand.shape)));
            part.size += operand.size;
            part.depth = part.depth.max(operand.depth + 1);
            part.variables += operand.variables;
        }
        let is_general = part.size == part.variables + 1;
        match head {
            Head::Symbol(_) | Head::Equal => {
                self.join(Trait::Symbol(head), part, place | if is_general { GENERAL } else { 0 });
            }
            Head::Binder(_, sort) => self.join(Trait::Sort(sort), part, place),
            _ => {}
        }
        if !is_general && !matches!(head, Head::Not | Head::Variable | Head::Binder(Some(_), _)) {
            self.join(Trait::Shape(part.shape), part, place);
        }
        Some(part)
    }

    fn count(&mut self, head: Head, arity: usize, place: u8, is_formula: bool) {
        let counts = &mut self.counts;
        let (is_positive, is_negative) = (place & POSITIVE != 0, place & NEGATIVE != 0);
        if is_formula && matches!(head, Head::Symbol(_) | Head::Variable | Head::Equal) {
            counts.positive += u32::from(is_positive);
            counts.negative += u32::from(is_negative);
        }
        match head {
            Head::Equal => counts.equations += u32::from(is_positive),
            Head::Equivalent => counts.equivalences += 1,
            Head::Binder(Some(quantifier), _) if quantifier.signed(is_positive) == Quantifier::Forall => {
                counts.universal += 1;
            }
            Head::Binder(Some(_), _) => counts.existential += 1,
            Head::Binder(None, _) => counts.higher += 1,
            Head::Variable => counts.higher += u32::from(is_formula || arity > 0),
            _ => {}
        }
    }

    pub(crate) fn finish(self) -> Graph {
        let all = self.formulae.len() as u32;
        let mut holders = vec![Vec::new(); self.traits.len()];
        for (other, formula) in (0..).zip(&self.formulae) {
            formula.edges.iter().for_each(|&edge| holders[edge.other as usize].push(Edge { other, ..edge }));
        }
        let [mut formulae, mut traits]: [Side; 2] = Default::default();
        let mut nodes = vec![None; holders.len()];
        for (at, holders) in holders.into_iter().enumerate().filter(|(_, holders)| holders.len() > 1) {
            let (degree, (key, part)) = (holders.len() as u32, self.traits[at]);
            let in_goal = holders.iter().any(|edge| self.formulae[edge.other as usize].role.is_goal());
            let is_particular = matches!(key, Trait::Symbol(_) | Trait::Argument(_) | Trait::Shape(_));
            let is_shape = matches!(key, Trait::Shape(_));
            let features = [
                f32::from(key == Trait::Problem),
                f32::from(matches!(key, Trait::Symbol(_))),
                f32::from(matches!(key, Trait::Sort(_))),
                f32::from(matches!(key, Trait::Argument(_))),
                f32::from(is_shape),
                2.0 * f32::from(in_goal),
                scaled(degree),
                scaled(all),
                share(degree, all),
                share(2, degree),
                f32::from(is_particular && part.arity == 0),
                f32::from(is_particular && !matches!(part.head, Head::Symbol(_))),
                scaled(u32::from(is_particular) * part.arity as u32),
                scaled(u32::from(is_shape) * part.size),
                f32::from(is_shape && part.variables == 0),
            ];
            nodes[at] = Some(traits.features.len() as u32);
            traits.push(&features, holders.into_iter());
        }
        let goal = self.formulae.iter().position(|it| it.role.is_goal()).unwrap_or(0) as u32;
        for (at, Formula { role, whole, counts, edges, .. }) in (0..).zip(&self.formulae) {
            let own = || edges.iter().filter(|edge| nodes[edge.other as usize].is_none());
            let own_symbols =
                own().filter(|edge| matches!(self.traits[edge.other as usize].0, Trait::Symbol(_)));
            let features: [f32; FEATURES - WALKS] = [
                1.0,
                2.0 * f32::from(role.is_goal()),
                f32::from(*role == Role::Hypothesis),
                scaled(whole.size),
                scaled(whole.depth),
                scaled(whole.variables),
                f32::from(whole.variables == 0),
                f32::from(counts.positive + counts.negative == 1),
                scaled(counts.positive),
                scaled(counts.negative),
                scaled(counts.equations),
                scaled(counts.equivalences),
                scaled(counts.universal),
                scaled(counts.existential),
                scaled(counts.higher),
                scaled(edges.len() as u32),
                share(own().count() as u32, edges.len() as u32),
                log(own_symbols.count() as u32),
                scaled(all),
                scaled((at + all - goal) % all),
                scaled((goal + all - at) % all),
                scaled(at),
            ];
            let shared = |edge: &Edge| Some(Edge { other: nodes[edge.other as usize]?, ..*edge });
            formulae.push(&features, edges.iter().filter_map(shared));
        }
        let listed = self.formulae.iter().map(|formula| (formula.index, formula.role == Role::Axiom));
        let mut graph = Graph { sides: [formulae, traits], formulae: listed.collect() };
        let start =
            |it: &Formula| f32::from(it.role.is_goal()) + 0.25 * f32::from(it.role == Role::Hypothesis);
        let start = Vec::from_iter(self.formulae.iter().map(start));
        (0..WALKS).for_each(|walk| graph.walk(walk, &start));
        graph
    }
}

impl Graph {
    /// Gives each node as a feature its chance in a random walk from the goal, which so reaches farther than the layers
    /// do. The second walk is like SInE: it enters a formula the likelier, the rarer the trait is among those of that.
    fn walk(&mut self, number: usize, start: &[f32]) {
        let [formulae, traits] = &self.sides;
        let rarity = |node: usize| 1.0 / traits.edges(node).len() as f32;
        let sum = |node| formulae.edges(node).iter().map(|edge| rarity(edge.other as usize)).sum::<f32>();
        let (total, sums) = (start.iter().sum::<f32>().max(1.0), Vec::from_iter((0..start.len()).map(sum)));
        let mut now = Vec::from_iter(start.iter().map(|chance| chance / total));
        let mut chances = [now.clone(), vec![0.0; traits.features.len()]];
        for _ in 0..STEPS {
            let mut next = vec![0.0; now.len()];
            for (node, chance) in chances[1].iter_mut().enumerate() {
                let holders = || traits.edges(node).iter().map(|edge| edge.other as usize);
                let flow = 0.6 * rarity(node) * holders().map(|it| now[it] / sums[it]).sum::<f32>();
                let weight = |holder: usize| if number == 0 { 1.0 } else { 1.0 / sums[holder] };
                let part = flow / holders().map(weight).sum::<f32>();
                holders().for_each(|holder| next[holder] += part * weight(holder));
                *chance += flow;
            }
            chances[0].iter_mut().zip(&next).for_each(|(sum, chance)| *sum += chance);
            now = next;
        }
        for (side, chances) in self.sides.iter_mut().zip(chances) {
            side.features
                .iter_mut()
                .zip(chances)
                .for_each(|(it, chance)| it[number] = depth_of(chance) - 2.5);
        }
    }
}

/// A count, on a scale on which most are below 3.
fn scaled(count: u32) -> f32 {
    log(count) / 4.0
}
