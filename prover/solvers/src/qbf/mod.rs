//! Quantified Boolean formulae over circuits, decided by recursive expansion that counterexamples guide (RAReQS).
//!
//! A player proposes a move for the outer block. If the opponent has a winning answer, the player adds the
//! formula with that answer put in to what the next move must satisfy. With one block this is one call of SAT.

mod qdimacs;

use rustc_hash::FxHashSet;

pub use qdimacs::decide;

use crate::budget::{Budget, Stop};
use crate::circuit::{Aig, Cnf, Edge, Gate, Sat, Substitution};
use crate::sat::Lit;

/// A closed formula. The blocks of leaves alternate, and the first is existential; any may be empty.
#[derive(Debug)]
pub struct Qbf {
    /// The graph, which grows as the solver expands the formula.
    pub aig: Aig,
    blocks: Vec<Vec<Edge>>,
    matrix: Edge,
    player: Player,
}

impl Qbf {
    /// Every leaf that the matrix reads must be in one of the blocks.
    pub fn new(aig: Aig, blocks: Vec<Vec<Edge>>, matrix: Edge) -> Qbf {
        let mut player = Player::default();
        player.require(&aig, &blocks, matrix);
        Qbf { aig, blocks, matrix, player }
    }

    /// After a [`Stop`], another call goes on.
    pub fn solve(&mut self, budget: &Budget) -> Result<bool, Stop> {
        self.player.wins(&mut self.aig, &[], budget)
    }

    /// After `solve` gave true: the value of every edge that reads only the first block.
    pub fn model(&self) -> impl Fn(Edge) -> bool {
        self.player.sat.model(&self.aig)
    }

    /// The formula as a QDIMACS file.
    pub fn qdimacs(&self) -> String {
        let mut cnf = Cnf::default();
        cnf.assert(&self.aig, self.matrix);
        let mut blocks: Vec<Vec<i32>> = self
            .blocks
            .iter()
            .map(|block| block.iter().filter_map(|&leaf| cnf.known(leaf).map(Lit::dimacs)).collect())
            .collect();
        let bound = FxHashSet::from_iter(blocks.concat());
        blocks.resize(blocks.len().next_multiple_of(2), Vec::new());
        blocks.push((1..=cnf.var_count() as i32 + 1).filter(|gate| !bound.contains(gate)).collect());
        let lines = normalise(blocks).into_iter().enumerate().filter(|(_, block)| !block.is_empty());
        let line = |(level, block): (usize, Vec<i32>)| {
            let variables: Vec<String> = block.iter().map(i32::to_string).collect();
            format!("{} {} 0\n", ["e", "a"][level % 2], variables.join(" "))
        };
        cnf.write(&lines.map(line).collect::<String>())
    }
}

/// Joins the neighbours of each empty block but the first.
fn normalise<T>(blocks: impl IntoIterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    let mut joined = vec![Vec::new()];
    for (level, block) in blocks.into_iter().enumerate().filter(|(_, block)| !block.is_empty()) {
        match joined.len() - 1 {
            last if last % 2 == level % 2 => joined[last].extend(block),
            _ => joined.push(block),
        }
    }
    joined
}

/// Looks for a move that satisfies its solver and wins all its games. What it learns holds for all values of
/// the leaves outside it, which come as assumptions.
#[derive(Debug, Default)]
struct Player {
    sat: Sat,
    games: Vec<Game>,
}

/// A formula whose first block is the opponent's.
#[derive(Debug)]
struct Game {
    blocks: Vec<Vec<Edge>>,
    matrix: Edge,
    /// The leaves that are set before the opponent moves.
    outer: Vec<Edge>,
    opponent: Player,
}

impl Player {
    /// Adds a formula whose first block is this player's.
    fn require(&mut self, aig: &Aig, blocks: &[Vec<Edge>], matrix: Edge) {
        if blocks.len() <= 1 {
            return self.sat.assert(aig, matrix);
        }
        let inner: FxHashSet<Edge> = blocks[1..].iter().flatten().copied().collect();
        let leaves = |edge| aig.support(edge).into_iter().map(|leaf| aig.leaves()[leaf]);
        let used: FxHashSet<Edge> = leaves(matrix).collect();
        let blocks =
            blocks.iter().map(|block| block.iter().copied().filter(|leaf| used.contains(leaf)).collect());
        let blocks = normalise(blocks).split_off(1);
        if blocks.is_empty() {
            return self.sat.assert(aig, matrix);
        }
        // What the opponent has no say in need not be learnt.
        let mut seen = FxHashSet::default();
        let mut contested = inner;
        for node in aig.cone([matrix], |edge| seen.insert(edge)) {
            if matches!(aig.gate(node), Gate::And(a, b) if contested.contains(&a.positive()) || contested.contains(&b.positive()))
            {
                contested.insert(node);
            }
        }
        let settled =
            aig.conjuncts([matrix]).into_iter().filter(|conjunct| !contested.contains(&conjunct.positive()));
        settled.for_each(|conjunct| self.sat.assert(aig, conjunct));

        let own = FxHashSet::from_iter(blocks.concat());
        let mut opponent = Player::default();
        opponent.require(aig, &blocks, !matrix);
        let outer = leaves(matrix).filter(|leaf| !own.contains(leaf)).collect();
        self.games.push(Game { blocks, matrix, outer, opponent });
    }

    fn wins(&mut self, aig: &mut Aig, assumptions: &[Edge], budget: &Budget) -> Result<bool, Stop> {
        'moves: while self.sat.solve(aig, assumptions, budget)? {
            // A game that came from an answer goes before the game in which it was given, so no answer comes twice.
            for game in self.games.iter_mut().rev() {
                let position: Vec<Edge> =
                    game.outer.iter().map(|&leaf| leaf.negated_if(!self.sat.value(leaf))).collect();
                if game.opponent.wins(aig, &position, budget)? {
                    let (blocks, matrix, work) = game.expand(aig);
                    self.require(aig, &blocks, matrix);
                    aig.charge(work, budget)?;
                    continue 'moves;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

impl Game {
    /// The rest of the game after the opponent's last answer, on fresh leaves, and the work that this took.
    fn expand(&self, aig: &mut Aig) -> (Vec<Vec<Edge>>, Edge, u64) {
        let mut substitution = Substitution::default();
        for &leaf in &self.blocks[0] {
            substitution.bind(leaf, Edge::constant(self.opponent.sat.value(leaf)));
        }
        let mut blocks = self.blocks[1..].to_vec();
        for leaf in blocks.iter_mut().flatten() {
            let original = std::mem::replace(leaf, aig.fresh());
            substitution.bind(original, *leaf);
        }
        let matrix = substitution.apply(aig, self.matrix);
        (blocks, matrix, 12 * substitution.size() as u64)
    }
}
