//! Congruence closure with explanations and undo.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::sat::Lit;
use crate::smt::syntax::{Expr, Exprs, Function};

#[derive(Debug)]
struct Node {
    root: Expr,
    /// The members of a class form a ring.
    next: Expr,
    size: u32,
    /// The way up the proof forest, with the literal that made the edge. Congruence made those without one.
    edge: Option<(Expr, Option<Lit>)>,
    parents: Vec<Expr>,
    /// The literals that equate it to something.
    watches: Vec<Lit>,
    visited: u64,
    explained: u64,
}

type Signature = (Function, SmallVec<[Expr; 4]>);

#[derive(Debug)]
enum Change {
    Merged { edge: (Expr, Expr), absorbed: Expr },
    Entered(Signature),
}

/// The classes of expressions under the literals on a trail.
#[derive(Debug, Default)]
pub(super) struct Congruence {
    nodes: Vec<Node>,
    /// By literal: the two expressions that are equal exactly if it is true.
    equations: Vec<Option<(Expr, Expr)>>,
    /// A key with a former root is stale, and is right again after the undo.
    signatures: FxHashMap<Signature, Expr>,
    /// Changes and implied literals, each with the position on the trail that brought it.
    changes: Vec<(usize, Change)>,
    implied: Vec<(usize, Lit)>,
    /// How much of the trail it has taken in.
    pub(super) head: usize,
    clock: u64,
    pub(super) work: u64,
}

impl Congruence {
    fn grow(&mut self, last: Expr) {
        for expr in (self.nodes.len()..=last.index()).map(Expr::from_index) {
            // The truth values stay roots, so they need no watches.
            let size = if expr <= Expr::TRUE { 1 << 30 } else { 1 };
            let (parents, watches) = Default::default();
            self.nodes.push(Node {
                root: expr,
                next: expr,
                size,
                edge: None,
                parents,
                watches,
                visited: 0,
                explained: 0,
            });
        }
    }

    #[inline]
    pub(super) fn root(&self, expr: Expr) -> Expr {
        self.nodes.get(expr.index()).map_or(expr, |node| node.root)
    }

    /// Makes an application subject to congruence. The trail has to be taken in anew.
    pub(super) fn add(&mut self, expr: Expr, function: Function, args: &[Expr]) {
        self.backtrack(0);
        self.grow(expr);
        args.iter().for_each(|arg| self.nodes[arg.index()].parents.push(expr));
        self.signatures.insert((function, args.into()), expr);
    }

    /// Lets a literal without a value stand for an equation.
    pub(super) fn watch(&mut self, lit: Lit, left: Expr, right: Expr) {
        self.grow(left.max(right));
        if self.equations.len() <= lit.index() {
            self.equations.resize(lit.index() + 1, None);
        }
        self.equations[lit.index()] = Some((left, right));
        for side in [left, right].into_iter().filter(|&side| side > Expr::TRUE) {
            self.nodes[side.index()].watches.push(lit);
        }
        self.notice(lit);
    }

    fn equation(&self, lit: Lit) -> Option<(Expr, Expr)> {
        self.equations.get(lit.index()).copied().flatten()
    }

    fn notice(&mut self, lit: Lit) {
        if self.equation(lit).is_some_and(|(left, right)| self.root(left) == self.root(right)) {
            self.implied.push((self.head, lit));
        }
    }

    /// Takes in the literal at `head`.
    pub(super) fn assert(&mut self, lit: Lit, exprs: &Exprs) {
        self.head += 1;
        self.work += 1;
        self.notice(!lit);
        let Some((left, right)) = self.equation(lit) else { return };
        let mut congruent = Vec::new();
        self.merge(left, right, Some(lit), exprs, &mut congruent);
        while let Some((left, right)) = congruent.pop() {
            self.merge(left, right, None, exprs, &mut congruent);
        }
    }

    /// A literal that follows from the trail, and may be on it.
    pub(super) fn next_implied(&mut self) -> Option<Lit> {
        self.implied.pop().map(|(_, lit)| lit)
    }

    fn merge(
        &mut self,
        a: Expr,
        b: Expr,
        reason: Option<Lit>,
        exprs: &Exprs,
        congruent: &mut Vec<(Expr, Expr)>,
    ) {
        let size = |expr: Expr| self.nodes[self.root(expr).index()].size;
        let (small, large) = if size(a) <= size(b) { (a, b) } else { (b, a) };
        let (absorbed, root) = (self.root(small), self.root(large));
        if absorbed == root {
            return;
        }
        let (mut at, mut edge) = (small, Some((large, reason)));
        while let Some((above, reason)) = std::mem::replace(&mut self.nodes[at.index()].edge, edge) {
            (at, edge) = (above, Some((at, reason)));
        }
        self.set_root(absorbed, root);
        self.changes.push((self.head, Change::Merged { edge: (small, large), absorbed }));
        let mut member = absorbed;
        loop {
            self.revisit(member, exprs, congruent);
            member = self.nodes[member.index()].next;
            if member == absorbed {
                break;
            }
        }
        self.splice(absorbed, root);
        self.nodes[root.index()].size += self.nodes[absorbed.index()].size;
    }

    /// Draws the consequences of a member's new root.
    fn revisit(&mut self, member: Expr, exprs: &Exprs, congruent: &mut Vec<(Expr, Expr)>) {
        let node = &self.nodes[member.index()];
        self.work += 8 + 10 * node.parents.len() as u64 + node.watches.len() as u64;
        for &parent in &node.parents {
            let Some((function, args)) = exprs.application(parent) else { continue };
            let signature = (function, args.iter().map(|&arg| self.root(arg)).collect());
            if let Some(&twin) = self.signatures.get(&signature) {
                congruent.push((parent, twin));
            } else {
                self.signatures.insert(signature.clone(), parent);
                self.changes.push((self.head, Change::Entered(signature)));
            }
        }
        for at in 0..node.watches.len() {
            self.notice(self.nodes[member.index()].watches[at]);
        }
    }

    fn set_root(&mut self, ring: Expr, root: Expr) {
        let mut member = ring;
        while self.nodes[member.index()].root != root {
            self.nodes[member.index()].root = root;
            member = self.nodes[member.index()].next;
        }
    }

    /// Joins two rings, or parts them again.
    fn splice(&mut self, a: Expr, b: Expr) {
        let next = self.nodes[a.index()].next;
        self.nodes[a.index()].next = std::mem::replace(&mut self.nodes[b.index()].next, next);
    }

    /// Keeps the first `length` literals of the trail.
    pub(super) fn backtrack(&mut self, length: usize) {
        self.head = self.head.min(length);
        while self.implied.pop_if(|(head, _)| *head > length).is_some() {}
        while let Some((_, change)) = self.changes.pop_if(|(head, _)| *head > length) {
            self.work += 4;
            match change {
                Change::Entered(signature) => _ = self.signatures.remove(&signature),
                Change::Merged { edge: (a, b), absorbed } => {
                    // Later merges may have turned the edge round.
                    let below =
                        if self.nodes[a.index()].edge.is_some_and(|edge| edge.0 == b) { a } else { b };
                    self.nodes[below.index()].edge = None;
                    let root = self.root(absorbed);
                    self.splice(absorbed, root);
                    self.set_root(absorbed, absorbed);
                    self.nodes[root.index()].size -= self.nodes[absorbed.index()].size;
                }
            }
        }
    }

    /// The clause by which an implied literal follows. That comes first.
    pub(super) fn explain(&mut self, lit: Lit, exprs: &Exprs) -> Vec<Lit> {
        let (mut clause, mut open) = (vec![lit], Vec::from_iter(self.equation(lit)));
        self.clock += 1;
        let explanation = self.clock;
        while let Some((left, right)) = open.pop() {
            let meeting = self.common_ancestor(left, right);
            for mut at in [left, right] {
                while let Some((above, reason)) = self.nodes[at.index()].edge.filter(|_| at != meeting) {
                    if std::mem::replace(&mut self.nodes[at.index()].explained, explanation) != explanation {
                        match reason {
                            Some(reason) => clause.push(!reason),
                            None => open.extend(exprs.parts(at).into_iter().zip(exprs.parts(above))),
                        }
                    }
                    self.work += 4;
                    at = above;
                }
            }
        }
        clause
    }

    fn common_ancestor(&mut self, left: Expr, mut right: Expr) -> Expr {
        self.clock += 1;
        let mut next = Some(left);
        while let Some(at) = next {
            self.work += 1;
            self.nodes[at.index()].visited = self.clock;
            next = self.nodes[at.index()].edge.map(|edge| edge.0);
        }
        while self.nodes[right.index()].visited != self.clock {
            right = self.nodes[right.index()].edge.expect("both are in one class").0;
        }
        right
    }
}
