//! Terms modulo ground equations, and matching among them.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Search, Work};
use crate::logic::{Sort, Symbol, Term, Var};

pub(crate) type Class = usize;
/// The classes for a pattern's variables.
pub(crate) type Bindings = Vec<(Var, Class)>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Constant(Var),
    App(Symbol, Vec<Class>),
}

pub(crate) struct EGraph<'a> {
    pub(super) budget: &'a Budget,
    /// Node `n` founded class `n`.
    nodes: Vec<Node>,
    leaders: Vec<Class>,
    classes: FxHashMap<Node, Class>,
    /// For each leader, its nodes without repeats, as of the last rebuild.
    members: Vec<Vec<usize>>,
}

impl<'a> EGraph<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            nodes: Vec::new(),
            leaders: Vec::new(),
            classes: FxHashMap::default(),
            members: Vec::new(),
        }
    }

    pub(crate) fn find(&self, mut class: Class) -> Class {
        while self.leaders[class] != class {
            class = self.leaders[class];
        }
        class
    }

    pub(crate) fn merge(&mut self, a: Class, b: Class) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.leaders[a.max(b)] = a.min(b);
        a != b
    }

    /// Adds a term, in which a variable without a binding is a constant.
    pub(crate) fn add(&mut self, term: &Term, bindings: &[(Var, Class)]) -> Class {
        let node = match term {
            Term::Var(var) => match bindings.iter().find(|binding| binding.0 == *var) {
                Some(&(_, class)) => return self.find(class),
                None => Node::Constant(*var),
            },
            Term::App(symbol, args) => {
                Node::App(*symbol, args.iter().map(|arg| self.add(arg, bindings)).collect())
            }
        };
        let class = *self.classes.entry(node).or_insert_with_key(|node| {
            self.leaders.push(self.nodes.len());
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        });
        self.find(class)
    }

    /// Restores congruence.
    pub(crate) fn rebuild(&mut self) -> Work<()> {
        let mut has_merged = true;
        while std::mem::take(&mut has_merged) {
            self.budget.spend(2 * self.nodes.len())?;
            self.classes.clear();
            self.members = vec![Vec::new(); self.nodes.len()];
            for index in 0..self.nodes.len() {
                let class = self.find(index);
                self.leaders[index] = class;
                if let Node::App(symbol, args) = &self.nodes[index] {
                    self.nodes[index] = Node::App(*symbol, args.iter().map(|&arg| self.find(arg)).collect());
                }
                match self.classes.insert(self.nodes[index].clone(), class) {
                    Some(twin) => has_merged |= self.merge(twin, class),
                    None => self.members[class].push(index),
                }
            }
        }
        Ok(())
    }

    /// Extends the bindings in every way that puts each pattern in its class, until `found` accepts one.
    /// With `renaming`, variables stand only for constants, and each for another.
    pub(crate) fn search(
        &self,
        goals: &mut Vec<(&Term, Class)>,
        bindings: &mut Bindings,
        renaming: bool,
        found: &mut dyn FnMut(&mut Bindings) -> Work<bool>,
    ) -> Work<bool> {
        let Some((pattern, class)) = goals.pop() else { return found(bindings) };
        self.budget.spend(1)?;
        let (depth, members) = (goals.len(), || self.members[class].iter());
        let mut bind = |var, value, goals: &mut _, bindings: &mut Bindings| {
            bindings.push((var, value));
            let result = self.search(goals, bindings, renaming, found);
            bindings.pop();
            result
        };
        let result = match pattern {
            &Term::Var(var) => match bindings.iter().find(|binding| binding.0 == var) {
                Some(&(_, value)) => {
                    self.find(value) == class && self.search(goals, bindings, renaming, found)?
                }
                None if renaming => members().try_any(|&node| {
                    Ok(matches!(self.nodes[node], Node::Constant(constant) if constant.sort == var.sort)
                        && bindings.iter().all(|binding| binding.1 != node)
                        && bind(var, node, goals, bindings)?)
                })?,
                None => self.sort(class) == var.sort && bind(var, class, goals, bindings)?,
            },
            Term::App(symbol, patterns) => members().try_any(|&node| match &self.nodes[node] {
                Node::App(head, args) if head == symbol => {
                    goals.extend(patterns.iter().zip(args.iter().copied()).rev());
                    let result = self.search(goals, bindings, renaming, found);
                    goals.truncate(depth);
                    result
                }
                _ => Ok(false),
            })?,
        };
        goals.push((pattern, class));
        Ok(result)
    }

    fn sort(&self, class: Class) -> Sort {
        match &self.nodes[class] {
            Node::Constant(var) => var.sort,
            Node::App(symbol, _) => symbol.sort,
        }
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = Class> {
        (0..self.nodes.len()).filter(|&class| self.leaders[class] == class)
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.nodes
            .iter()
            .filter_map(|node| if let Node::App(symbol, _) = node { Some(*symbol) } else { None })
    }

    /// By class, a term of it that is not greater than any other one made of such terms.
    pub(crate) fn least_terms(&self, greater: impl Fn(&Term, &Term) -> bool) -> Work<Vec<Option<Term>>> {
        let (mut terms, mut has_changed) = (vec![None; self.nodes.len()], true);
        while std::mem::take(&mut has_changed) {
            for (index, node) in self.nodes.iter().enumerate() {
                let term = match node {
                    Node::Constant(var) => Some(Term::Var(*var)),
                    Node::App(symbol, args) => args
                        .iter()
                        .map(|&arg| terms[arg].clone())
                        .collect::<Option<_>>()
                        .map(|args| Term::App(*symbol, args)),
                };
                let (Some(term), least) = (term, &mut terms[self.find(index)]) else { continue };
                self.budget.spend(term.size())?;
                if least.as_ref().is_none_or(|least| *least != term && greater(least, &term)) {
                    (*least, has_changed) = (Some(term), true);
                }
            }
        }
        Ok(terms)
    }
}
