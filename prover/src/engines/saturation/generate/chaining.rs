//! Chaining: a step of Fourier-Motzkin or Gauss elimination on a maximal atom, as in ALASCA (Korovin, Kovács,
//! Reger, Schoisswohl and Voronkov).
//!
//! ```text
//! ju + r ≥ 0 ∨ C    -kv + s ≥ 0 ∨ D
//! ─────────────────────────────────   σ = mgu(u, v); j, k > 0; both literals are eligible
//!     (kr + js ≥ 0 ∨ C ∨ D)σ
//! ```
//!
//! Either literal may be an equation. Two bounds that meet give an equation. Where `v` is a factor of products,
//! `k` is a polynomial, and an inequality then adds the case that `k` is negative.

use super::{Inference, Place, side_literals, unifiable};
use crate::clauses::Rule;
use crate::engines::saturation::clause::{ClauseId, Literals};
use crate::engines::saturation::index::FingerprintIndex;
use crate::engines::saturation::workspace::Workspace;
use crate::engines::saturation::{Options, Pivots};
use crate::logic::arithmetic::{Constraint, Monomial, Polynomial, Rational, Signs, surplus};
use crate::logic::{Bank, Term, Terms};

/// A factor of a summand of a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::engines::saturation) struct Position {
    summand: u8,
    factor: u8,
}

#[derive(Clone, Copy)]
struct Pivot {
    place: Place,
    position: Position,
    /// What the literal says of the monomial, with the other summands taken to the right.
    signs: Signs,
    degree: u8,
    is_ground: bool,
    is_maximal: bool,
}

impl AsRef<Place> for Pivot {
    fn as_ref(&self) -> &Place {
        &self.place
    }
}

/// The atoms on which active clauses chain.
pub(super) struct Chaining {
    pivots: FingerprintIndex<Pivot>,
    choice: Pivots,
    nonlinear: bool,
}

impl Chaining {
    pub(super) fn new(options: &Options) -> Chaining {
        let pivots = FingerprintIndex::new(true);
        Chaining { pivots, choice: options.pivots, nonlinear: options.nonlinear }
    }

    pub(super) fn activate(&mut self, work: &mut Workspace, place: Place, found: &mut Vec<Inference>) {
        let literal = place.read(&work.clauses);
        let Some(Constraint { polynomial, signs }) = Constraint::read(work.terms, literal) else { return };
        for (summand, (monomial, k)) in (0..=u8::MAX).zip(polynomial.summands()) {
            // Superposition sees to an equation that is solved for its atom.
            let is_solved = signs == Signs::ZERO && literal.sides().any(|side| monomial[..] == [side]);
            let is_maximal =
                self.choice == Pivots::All || work.order.is_maximal(work.terms, monomial, &polynomial);
            for (factor, &atom) in (0..=u8::MAX).zip(monomial) {
                let is_ground = work.terms.is_ground(atom);
                let is_minor = self.choice == Pivots::Triggers && is_ground && work.terms.size(atom) > 1;
                let is_repeated = monomial[..factor.into()].contains(&atom);
                if is_solved || atom.is_variable() || is_repeated || !(is_maximal || is_minor) {
                    continue;
                }
                let (position, degree) = (Position { summand, factor }, monomial.len() as u8);
                let own = Pivot { place, position, signs: signs.times(k), degree, is_ground, is_maximal };
                let nonlinear = self.nonlinear;
                unifiable(
                    &mut self.pivots,
                    work,
                    atom,
                    |_| true,
                    |_, &other, _| pair(own, other, nonlinear, found),
                );
                self.pivots.entry(work.terms, atom).push(own);
            }
        }
    }
}

/// Lists the inferences on two pivots, that of lower degree first.
fn pair(a: Pivot, b: Pivot, nonlinear: bool, found: &mut Vec<Inference>) {
    let (a, b) = if a.degree <= b.degree { (a, b) } else { (b, a) };
    let is_wanted = |own: Pivot, other: Pivot| own.is_maximal || !other.is_ground;
    if a.place == b.place || !is_wanted(a, b) || !is_wanted(b, a) {
        return;
    }
    let is_alike = a.signs.includes(Signs::POSITIVE) == b.signs.includes(Signs::POSITIVE);
    let (is_product, mut cases) = (a.degree < b.degree, [false; 2]);
    match (a.signs, b.signs) {
        (Signs::ZERO, _) => cases[0] = true,
        (_, Signs::ZERO) if !is_product => cases[0] = true,
        (Signs::NOT_ZERO, _) | (_, Signs::NOT_ZERO) => {}
        _ if !is_product => cases[0] = !is_alike,
        (_, Signs::ZERO) => cases = [nonlinear; 2],
        _ => cases[0] = nonlinear,
    }
    for negated in [false, true].into_iter().filter(|&negated| cases[usize::from(negated)]) {
        found.push(Inference::Chaining(a.place, b.place, [a.position, b.position], negated));
    }
}

/// An equation that an inequality reduces is read as a lower bound, or if `negated` as an upper one.
pub(super) fn conclude(
    work: &mut Workspace,
    places: [Place; 2],
    positions: [Position; 2],
    negated: bool,
    aftercheck: bool,
) -> Option<ClauseId> {
    const BANKS: [Bank; 2] = [Bank::First, Bank::Second];
    let [a, b] = places.map(|place| Constraint::read(work.terms, place.read(&work.clauses)));
    let mut premises = [a?, b?];
    let mut monomials =
        [0, 1].map(|i| premises[i].polynomial.summands()[usize::from(positions[i].summand)].0.clone());
    let atoms = [0, 1].map(|i| (monomials[i][usize::from(positions[i].factor)], BANKS[i]));
    work.unify(atoms[0], atoms[1]).then_some(())?;
    for i in 0..2 {
        let mut image = |atom: Term| {
            let (atom, bank) = if atom == atoms[i].0 { atoms[0] } else { (atom, BANKS[i]) };
            work.unifier.apply(work.terms, atom, bank)
        };
        premises[i].polynomial = premises[i].polynomial.map_atoms(&mut image);
        monomials[i].iter_mut().for_each(|atom| *atom = image(*atom));
    }
    let conclusion = eliminate(work.terms, premises, monomials, negated)?;
    let mut literals: Literals = conclusion.iter().flatten().map(|it| it.write(work.terms)).collect();
    side_literals(work, places[0], Bank::First, aftercheck, &mut literals)?;
    side_literals(work, places[1], Bank::Second, aftercheck, &mut literals)?;
    Some(work.clauses.generated(&literals, Rule("chaining"), &places.map(|place| place.clause)))
}

/// A consequence in which `a` has reduced `b` at its monomial, and the case in which it may fail.
pub(super) fn eliminate(
    terms: &Terms,
    [mut a, mut b]: [Constraint; 2],
    [mut pivot, mut other]: [Monomial; 2],
    negated: bool,
) -> Option<[Option<Constraint>; 2]> {
    if b.signs == Signs::ZERO && surplus(&other, &pivot).is_empty() {
        (a, b, pivot, other) = (b, a, other, pivot);
    }
    let missing = surplus(&pivot, &other);
    if !missing.is_empty() {
        (a.signs == Signs::ZERO && b.signs == Signs::ZERO).then_some(())?;
        b.polynomial = b.polynomial.times(terms, &Polynomial::monomial(missing))?;
    }
    if a.signs != Signs::ZERO && b.signs == Signs::ZERO {
        let polynomial = if negated { b.polynomial.negated() } else { b.polynomial };
        b = Constraint { polynomial, signs: Signs::NOT_NEGATIVE };
    }
    pivot.sort_unstable();
    let j = Some(a.polynomial.coefficient(&pivot)).filter(|j| !j.is_zero())?;
    let multiplier = b.polynomial.cofactor(&pivot).scaled(&(&Rational::MINUS_ONE / &j));
    terms.tick(40 + 20 * (a.polynomial.summands().len() + b.polynomial.summands().len()) as u64);
    let polynomial = b.polynomial.plus(&a.polynomial.times(terms, &multiplier)?);
    if a.signs == Signs::ZERO {
        return Some([Some(Constraint { polynomial, signs: b.signs }), None]);
    }
    let value = multiplier.value();
    (a.signs.is_bound() && b.signs.is_bound() && value.as_ref().is_none_or(|it| *it > Rational::ZERO))
        .then_some(())?;
    let [first_is_strict, second_is_strict] = [&a, &b].map(|it| it.signs == Signs::POSITIVE);
    let wrong_signs =
        if first_is_strict && !second_is_strict { Signs::NOT_POSITIVE } else { Signs::NEGATIVE };
    let conclusion = if first_is_strict || second_is_strict {
        Constraint { polynomial, signs: Signs::POSITIVE }
    } else if polynomial == Polynomial::default() {
        Constraint { signs: Signs::ZERO, ..b }
    } else {
        Constraint { polynomial, signs: Signs::NOT_NEGATIVE }
    };
    Some([Some(conclusion), value.is_none().then(|| Constraint::new(&multiplier, wrong_signs))])
}
