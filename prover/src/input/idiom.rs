//! The idioms in which hammers, verifiers and translators write their goals. Each is known by its shape, never by a name.

use super::{Theory, Token};

/// A way of writing problems that has a schedule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Idiom {
    /// A richer logic in terms of a few symbols, for application and for types.
    Encoded,
    /// Many facts in many sorts, as monomorphisation leaves them.
    Sorted,
    /// Most axioms are schemes: they are about all formulae, or all classes.
    Schematic,
    /// With type variables, and without arithmetic.
    Polymorphic,
    /// With type variables and arithmetic, as verification conditions are.
    Verification,
    /// A modal or description logic in its standard translation: many quantifiers, over sets and binary relations alone.
    Modal,
}

/// A problem of more formulae is a library and no client's goal, and would take long to survey.
pub(crate) const MOST_FORMULAE: usize = 5000;

/// A modal problem has a formula with so many quantifiers.
const MODALITIES: usize = 12;

/// How often a symbol occurs, and whether it is a function of two arguments.
pub(crate) type Usage = (u32, bool);

impl Idiom {
    pub(crate) fn of(theory: &Theory) -> Option<Idiom> {
        if theory.len() > MOST_FORMULAE {
            return None;
        }
        if is_modal(theory) {
            return Some(Idiom::Modal);
        }
        let usage = |number| (0, theory.symbol(number).arity() == 2 && !theory.symbol(number).is_predicate());
        let mut usages = Vec::from_iter((0..theory.symbol_count() as u32).map(usage));
        let symbols = (0..theory.len() as u32).flat_map(|index| theory.symbols_of(index));
        symbols.for_each(|number| usages[number as usize].0 += 1);
        let is_sorted = theory.len() >= 100 && theory.declared_sorts().count() >= 4;
        Idiom::of_symbols(usages).filter(|_| !theory.has_arithmetic()).or(is_sorted.then_some(Idiom::Sorted))
    }

    /// Encoded, if there are many symbols, and yet two binary functions make up a fifth of all occurrences.
    pub(crate) fn of_symbols(mut usages: Vec<Usage>) -> Option<Idiom> {
        usages.retain(|&(count, _)| count > 0);
        usages.sort_unstable_by_key(|&(count, is_binary)| std::cmp::Reverse((is_binary, count)));
        let all: u32 = usages.iter().map(|&(count, _)| count).sum();
        let binary: u32 = usages.iter().take(2).map(|&(count, is_binary)| count * u32::from(is_binary)).sum();
        (usages.len() >= 14 && 5 * u64::from(binary) >= all.into()).then_some(Idiom::Encoded)
    }
}

fn is_modal(theory: &Theory) -> bool {
    let formulae = || (0..theory.len() as u32).map(|index| theory.tokens(index));
    let is_relational = |token: &Token| match *token {
        Token::Symbol(number) => {
            theory.symbol(number).arity() <= 2 * usize::from(theory.symbol(number).is_predicate())
        }
        Token::Equal | Token::Distinct(_) | Token::Numeral(_) | Token::Operation(_) => false,
        _ => true,
    };
    let quantifiers =
        |tokens: &[Token]| tokens.iter().filter(|it| matches!(it, Token::Quantifier(..))).count();
    formulae().flatten().all(is_relational) && formulae().any(|tokens| quantifiers(tokens) >= MODALITIES)
}
