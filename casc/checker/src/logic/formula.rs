//! Formulae.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Literal, Meaning, Symbol, Term, Var};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Literal(Literal),
    Not(Box<Formula>),
    /// A conjunction if `all`, else a disjunction. The empty ones are `$true` and `$false`.
    Junction {
        all: bool,
        parts: Vec<Formula>,
    },
    Iff(Box<[Formula; 2]>),
    /// Universal if `all`, else existential.
    Quantified {
        all: bool,
        var: Var,
        body: Box<Formula>,
    },
}

impl Formula {
    pub(crate) fn truth(value: bool) -> Self {
        Self::Junction { all: value, parts: Vec::new() }
    }

    /// A junction without `$true` or `$false` among its parts.
    pub(crate) fn junction(all: bool, mut parts: Vec<Self>) -> Self {
        parts.retain(|part| part.value() != Some(all));
        if parts.iter().any(|part| part.value().is_some()) {
            Self::truth(!all)
        } else if parts.len() == 1 {
            parts.remove(0)
        } else {
            Self::Junction { all, parts }
        }
    }

    pub(crate) fn quantified(all: bool, variables: &[Var], body: Self) -> Self {
        variables.iter().rfold(body, |body, &var| match body.value() {
            Some(_) => body,
            None => Self::Quantified { all, var, body: body.into() },
        })
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Literal(literal) => Self::Literal(literal.negated()),
            Self::Junction { all, parts } if parts.is_empty() => Self::truth(!all),
            other => Self::Not(other.into()),
        }
    }

    /// Whether it is `$true` or `$false`, if it is either.
    pub(crate) fn value(&self) -> Option<bool> {
        match self {
            Self::Junction { all, parts } if parts.is_empty() => Some(*all),
            _ => None,
        }
    }

    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Literal(_) => &[],
            Self::Not(body) | Self::Quantified { body, .. } => std::slice::from_ref(body),
            Self::Junction { parts, .. } => parts,
            Self::Iff(sides) => &sides[..],
        }
    }

    /// The operands of nested conjunctions (`all`) or disjunctions.
    pub(crate) fn operands(&self, all: bool) -> Vec<&Self> {
        let (mut pending, mut operands) = (vec![self], Vec::new());
        while let Some(next) = pending.pop() {
            match next {
                Self::Junction { all: kind, parts } if *kind == all => pending.extend(parts.iter().rev()),
                _ => operands.push(next),
            }
        }
        operands
    }

    /// The variables of its leading universal (`all`) or existential quantifiers, and what they govern.
    pub(crate) fn prefix(&self, all: bool) -> (Vec<Var>, &Self) {
        let (mut variables, mut rest) = (Vec::new(), self);
        while let Self::Quantified { all: kind, var, body } = rest
            && *kind == all
        {
            variables.push(*var);
            rest = body;
        }
        (variables, rest)
    }

    pub(crate) fn literals<'a>(&'a self, visit: &mut impl FnMut(&'a Literal)) {
        match self {
            Self::Literal(literal) => visit(literal),
            _ => self.parts().iter().for_each(|part| part.literals(visit)),
        }
    }

    pub(crate) fn terms<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        self.literals(&mut |literal| literal.sides().into_iter().for_each(|side| side.walk(visit)));
    }

    pub(crate) fn size(&self) -> usize {
        let mut size = 1;
        self.terms(&mut |_| size += 1);
        size
    }

    pub(crate) fn symbols(&self) -> BTreeSet<Symbol> {
        let mut symbols = BTreeSet::new();
        self.terms(&mut |term| symbols.extend(term.head().filter(|&head| head != Symbol::TRUE)));
        symbols
    }

    /// The variables in its literals, bound or free.
    pub(crate) fn variables(&self) -> BTreeSet<Var> {
        let mut variables = BTreeSet::new();
        self.terms(&mut |term| variables.extend(term.var()));
        variables
    }

    /// Whether it speaks of arithmetic or another theory.
    pub(crate) fn is_interpreted(&self) -> bool {
        let mut found = false;
        self.terms(&mut |term| {
            found |=
                term.sort().is_numeric() || term.head().is_some_and(|it| it.meaning == Meaning::Interpreted);
        });
        found
    }

    pub(crate) fn has_free(&self, wanted: Var) -> bool {
        match self {
            Self::Literal(literal) => literal.left.has(wanted) || literal.right.has(wanted),
            Self::Quantified { var, .. } if *var == wanted => false,
            _ => self.parts().iter().any(|part| part.has_free(wanted)),
        }
    }

    /// Rebuilds it from new parts.
    pub(crate) fn map(&self, mut new: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Literal(_) => self.clone(),
            Self::Not(body) => new(body).negated(),
            Self::Junction { all, parts } => Self::junction(*all, parts.iter().map(new).collect()),
            Self::Iff(sides) => Self::Iff(sides.each_ref().map(new).into()),
            Self::Quantified { all, var, body } => Self::quantified(*all, &[*var], new(body)),
        }
    }

    /// The same, with no junction directly within one of its kind.
    pub(crate) fn flattened(&self) -> Self {
        match self {
            &Self::Junction { all, .. } => {
                Self::junction(all, self.operands(all).into_iter().map(Self::flattened).collect())
            }
            _ => self.map(Self::flattened),
        }
    }

    /// Replaces free variables. Bound ones are renamed, so none is captured.
    pub(crate) fn substitute(&self, values: &mut FxHashMap<Var, Term>) -> Self {
        self.rename(values, 0, &|var, _| Var::fresh(var.sort))
    }

    /// The same for all closed formulae that differ only in the names of their variables.
    pub(crate) fn canonical(&self) -> Self {
        self.rename(&mut FxHashMap::default(), 0, &|var, depth| Var { id: depth, ..var })
    }

    fn rename(&self, values: &mut FxHashMap<Var, Term>, depth: u32, name: &impl Fn(Var, u32) -> Var) -> Self {
        match self {
            Self::Literal(literal) => {
                Self::Literal(literal.replace(&mut |it| values.get(&it.var()?).cloned()))
            }
            Self::Quantified { all, var, body } => {
                let new = name(*var, depth);
                let outer = values.insert(*var, Term::Var(new));
                let body = body.rename(values, depth + 1, name);
                values.remove(var);
                values.extend(outer.map(|outer| (*var, outer)));
                Self::quantified(*all, &[new], body)
            }
            _ => self.map(|part| part.rename(values, depth, name)),
        }
    }
}
