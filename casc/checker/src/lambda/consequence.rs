//! Confirms a higher-order step: by normal forms where they agree, and else by the first-order engine.

use rustc_hash::{FxHashMap, FxHashSet};

use super::encoding::Encoder;
use super::reader::{CHOICE, DESCRIPTION};
use super::{Node, Term, permutation, theories, unification};
use crate::arithmetic;
use crate::budget::{Budget, Search, Spent, Work};
use crate::engine::{self, Link};
use crate::is_users;
use crate::logic::{Formula, Signature, Symbol};

/// The most instances of its premises that are tried for one step.
const MAX_GUESSES: usize = 30;

/// A value for a constant that makes a formula true.
#[derive(Clone)]
pub(crate) struct Definition<'a> {
    pub constant: Term<'a>,
    pub value: Term<'a>,
    /// Whether the formula says just that the constant has this value.
    pub is_equation: bool,
}

impl<'a> Definition<'a> {
    /// Reads a closed formula as `c X = t` or as `p X | F`, for a constant that is `eligible`.
    pub(crate) fn of(
        formula: &Term<'a>,
        eligible: impl Fn(&'a str) -> bool,
        budget: &Budget,
    ) -> Option<Self> {
        let (_, matrix) = formula.opened(budget).ok()?;
        let reading = |head: &Term<'a>, body: Term<'a>, is_equation| {
            let (constant, args) = head.spine();
            let name = constant.name().filter(|name| is_users(name))?;
            let is_variable = |it: &Term| matches!(it.node(), Node::Free(_));
            let args: Vec<_> = args.into_iter().cloned().collect();
            let is_pattern =
                (0..args.len()).all(|at| is_variable(&args[at]) && !args[..at].contains(&args[at]));
            let value = (eligible(name) && is_pattern).then(|| body.lambda(&args, budget).ok())??;
            let is_proper = value.subterms().all(|it| !is_variable(it) && it.name() != Some(name));
            is_proper.then(|| Self { constant: constant.clone(), value, is_equation })
        };
        let signed = |literal: &Term<'a>, body: Term<'a>, is_equation| {
            let (head, positive) = literal.unsigned();
            reading(head, body.signed(positive), is_equation)
        };
        if let Some([a, b]) = matrix.sides(budget) {
            return signed(&a, b.clone(), true).or_else(|| signed(&b, a.clone(), true));
        }
        let parts = matrix.disjuncts();
        // A name stands first or last.
        [parts.len().checked_sub(1)?, 0].into_iter().find_map(|at| {
            let rest = Term::junction(false, [&parts[..at], &parts[at + 1..]].concat());
            signed(&parts[at], rest.signed(false), parts.len() == 1)
        })
    }

    pub(crate) fn unfold(&self, term: &Term<'a>, budget: &Budget) -> Work<Term<'a>> {
        term.replace(budget, &mut |part, _| Ok((*part == self.constant).then(|| self.value.clone())))
    }
}

/// Whether the closed `premises` entail the closed `conclusion`, where the `known` definitions hold.
pub(crate) fn entails<'a>(
    (premises, links): (&[Term<'a>], &[Link]),
    known: &[Definition<'a>],
    conclusion: &Term<'a>,
    signature: &mut Signature<'a>,
    (effort, clock): (usize, &Budget),
) -> bool {
    let attempt = |signature: &mut _, effort| {
        as_written((premises, links), known, conclusion, signature, (effort, clock))
    };
    let rearranges = |premise: &Term<'a>| {
        let budget = clock.allow(effort);
        permutation::are_alike(&premise.prenex(&budget)?, &conclusion.prenex(&budget)?, &budget)
    };
    let denial = conclusion.clone().signed(false);
    let has_conjunct = |premise: &Term<'a>| {
        let all = premise.clone().signed(false);
        denial.disjuncts().iter().all(|it| all.disjuncts().contains(it))
    };
    // Each way is tried briefly before any is tried at length.
    premises.iter().any(|it| has_conjunct(it) || premises.len() == 1 && rearranges(it).unwrap_or(false))
        || attempt(signature, effort / 20)
        || by_instances((premises, links), known, conclusion, signature, (effort, clock)).unwrap_or(false)
        || attempt(signature, effort)
}

/// Whether it follows once abstractions are put for variables of the first premises.
fn by_instances<'a>(
    (premises, links): (&[Term<'a>], &[Link]),
    known: &[Definition<'a>],
    conclusion: &Term<'a>,
    signature: &mut Signature<'a>,
    (effort, clock): (usize, &Budget),
) -> Work<bool> {
    let (budget, mut offers) = (clock.allow(effort.min(10 * engine::QUICK)), 0..MAX_GUESSES);
    let (_, matrix) = conclusion.prenex(&budget)?.opened(&budget)?;
    let clauses = premises.iter().take(2).map(|it| it.prenex(&budget)).collect::<Work<Vec<_>>>()?;
    unification::search(&clauses, &matrix, &budget, &mut |instances| {
        offers.next().ok_or(Spent)?;
        let premises = [instances, &premises[instances.len()..]].concat();
        Ok(as_written(
            (&premises, links),
            known,
            &matrix,
            signature,
            (effort.min(10 * engine::QUICK) / MAX_GUESSES, clock),
        ))
    })
}

fn as_written<'a>(
    (premises, links): (&[Term<'a>], &[Link]),
    known: &[Definition<'a>],
    conclusion: &Term<'a>,
    signature: &mut Signature<'a>,
    (effort, clock): (usize, &Budget),
) -> bool {
    let plain = [premises, std::slice::from_ref(conclusion)].concat();
    let allow =
        || clock.allow(engine::QUICK + 10 * effort + 100 * plain.iter().map(Term::size).sum::<usize>());
    let mut forms = vec![plain.clone()];
    forms.extend(unfolded(plain.clone(), known, &allow()));
    forms.extend(forms.clone().iter().flat_map(|all| {
        let budget = allow();
        all.iter().map(|it| expanded(it, &|atom| Ok(atom.clone()), &budget)).collect::<Work<Vec<_>>>()
    }));
    if let [premise] = premises {
        let budget = allow();
        let both = [premise, conclusion].map(|it| expanded(it, &|atom| tabulated(atom, &budget), &budget));
        forms.extend(both.into_iter().collect::<Work<Vec<_>>>());
    }
    let is_first = |&at: &usize| !forms[..at].contains(&forms[at]);
    let forms: Vec<_> = (0..forms.len()).filter(is_first).filter_map(|at| forms[at].split_last()).collect();
    if forms.iter().any(|(goal, given)| given.contains(goal) || **goal == Term::truth(true)) {
        return true;
    }
    forms.iter().any(|(goal, given)| {
        follows(given, links, goal, Encoder::new(signature, &allow()), effort, clock).unwrap_or(false)
    })
}

/// The premises, and last the conclusion, without the constants that are defined, beforehand or by a premise.
fn unfolded<'a>(mut all: Vec<Term<'a>>, known: &[Definition<'a>], budget: &Budget) -> Work<Vec<Term<'a>>> {
    // A value may have a constant that is defined before it.
    for definition in known.iter().chain(known.iter().rev()) {
        all = all.iter().map(|it| definition.unfold(it, budget)).collect::<Work<_>>()?;
    }
    for at in (0..all.len() - 1).rev() {
        let definition = Definition::of(&all[at], |_| true, budget).filter(|it| it.is_equation);
        if let Some(definition) = definition.filter(|_| at > 0 || all.len() == 2) {
            all = all.iter().map(|it| definition.unfold(it, budget)).collect::<Work<_>>()?;
        }
    }
    Ok(all)
}

/// An equivalent formula that compares functions pointwise, has `=` for Leibniz's equality, and tries both values of a Boolean variable. Each atom
/// becomes the equivalent that `atom` gives.
fn expanded<'a>(
    formula: &Term<'a>,
    atom: &dyn Fn(&Term<'a>) -> Work<Term<'a>>,
    budget: &Budget,
) -> Work<Term<'a>> {
    budget.spend(1)?;
    let parts = |all: &[Term<'a>]| all.iter().map(|it| expanded(it, atom, budget)).collect::<Work<Vec<_>>>();
    let formula = match formula.node() {
        Node::Not(body) => expanded(body, atom, budget)?.signed(false),
        Node::Or(all) => Term::junction(false, parts(all)?),
        Node::All(ty, body) if ty.is_boolean() => {
            let cases =
                [body.instance(&Term::truth(true), budget)?, body.instance(&Term::truth(false), budget)?];
            Term::junction(true, parts(&cases)?)
        }
        Node::All(ty, body) => {
            let variable = Term::fresh(ty);
            let body = expanded(&body.instance(&variable, budget)?, atom, budget)?;
            match indiscernibles(&variable, &body) {
                Some([a, b]) => expanded(&Term::equal(a, b, budget)?, atom, budget)?,
                None => body.all(&[variable], budget)?,
            }
        }
        Node::Equal([a, b]) => match a.ty().arrow() {
            Some([from, _]) => {
                let variable = Term::fresh(from);
                let equation = Term::equal(a.apply(&variable, budget)?, b.apply(&variable, budget)?, budget)?;
                expanded(&equation.all(&[variable], budget)?, atom, budget)?
            }
            None if a.ty().is_boolean() => {
                Term::equal(expanded(a, atom, budget)?, expanded(b, atom, budget)?, budget)?
            }
            None => formula.clone(),
        },
        _ => atom(formula)?,
    };
    formula.within_limit()
}

/// The `a` and `b` of `~ (P @ a) | (P @ b)`, which holds for all `P` just if they are equal.
fn indiscernibles<'a>(predicate: &Term<'a>, body: &Term<'a>) -> Option<[Term<'a>; 2]> {
    let [first, second] = body.disjuncts() else { return None };
    let argument = |literal: &Term<'a>| match literal.unsigned().0.node() {
        Node::Apply([head, arg]) if head == predicate && arg.subterms().all(|it| it != predicate) => {
            Some(arg.clone())
        }
        _ => None,
    };
    (first.unsigned().1 != second.unsigned().1).then_some([argument(first)?, argument(second)?])
}

/// An atom in a case for each truth value of the formulae among its arguments.
fn tabulated<'a>(atom: &Term<'a>, budget: &Budget) -> Work<Term<'a>> {
    let ((head, args), values) = (atom.spine(), [true, false].map(Term::truth));
    let Some(at) = args.iter().position(|it| it.ty().is_boolean() && !values.contains(it)) else {
        return Ok(atom.clone());
    };
    let condition = tabulated(args[at], budget)?;
    let case = |value| {
        let mut args = args.iter().enumerate().map(|(place, &arg)| if place == at { value } else { arg });
        tabulated(&args.try_fold(head.clone(), |function, arg| function.apply(arg, budget))?, budget)
    };
    budget.spend(1)?;
    Term::conditional([condition, case(&values[0])?, case(&values[1])?]).within_limit()
}

fn follows<'a>(
    premises: &[Term<'a>],
    links: &[Link],
    conclusion: &Term<'a>,
    mut encoder: Encoder<'_, 'a>,
    effort: usize,
    clock: &Budget,
) -> Work<bool> {
    let budget = clock.allow(10 * effort);
    let mut given: Vec<_> = premises.iter().map(|it| encoder.formula(it)).collect::<Work<_>>()?;
    let goal = encoder.formula(conclusion)?;
    let proves =
        |given: &[Formula], links, goal| engine::entails(&Vec::from_iter(given), links, goal, effort, clock);
    let takes_truth_value =
        |term: &Term| matches!(term.node(), Node::Apply([_, arg]) if arg.ty().is_boolean());
    let has_boolean_arguments =
        premises.iter().chain([conclusion]).flat_map(Term::subterms).any(takes_truth_value);
    if has_boolean_arguments
        && rewrites_argument(premises, &given, conclusion, &mut encoder, &clock.allow(10 * effort))
            .unwrap_or(false)
        || proves(&given, links, &goal)
    {
        return Ok(true);
    } else if given.iter().chain([&goal]).any(Formula::is_interpreted) {
        let calculates =
            arithmetic::entails(&Vec::from_iter(&given), &goal, encoder.signature, &clock.allow(effort / 4));
        if calculates.unwrap_or(false) {
            return Ok(true);
        }
    }
    // What the encoding forgets, for the conclusion's own terms.
    let (_, matrix) = conclusion.opened(&budget)?;
    for term in matrix.subterms().filter(|it| it.is_closed()) {
        let axiom = selection(term, &budget)?.or_else(|| distinctness(term, encoder.signature));
        given.extend(axiom.map(|axiom| encoder.formula(&axiom)).transpose()?);
    }
    let mut types = FxHashSet::default();
    for ty in premises
        .iter()
        .chain([conclusion])
        .flat_map(Term::subterms)
        .map(Term::ty)
        .filter(|&it| types.insert(it))
    {
        for axiom in theories::axioms(ty, &budget)? {
            given.push(encoder.formula(&axiom)?);
        }
    }
    if has_boolean_arguments {
        given.extend(encoder.truth_values()?);
    }
    Ok(given.len() > premises.len() && proves(&given, &[], &encoder.formula(&matrix)?))
}

/// Whether the conclusion comes from putting truth values for formulae that stand as arguments. The normal form of
/// `p = $true` is `p`, and that of `p = $true | p = $false` is `$true`, so the equations are made again here.
fn rewrites_argument<'a>(
    premises: &[Term<'a>],
    given: &[Formula],
    conclusion: &Term<'a>,
    encoder: &mut Encoder<'_, 'a>,
    budget: &Budget,
) -> Work<bool> {
    let (_, matrix) = conclusion.opened(budget)?;
    let (goal, closed) = (encoder.formula(&matrix)?, encoder.formula(conclusion)?);
    let (mut sides, mut units) = (Vec::new(), Vec::new());
    for (index, premise) in premises.iter().enumerate() {
        // A literal of the conclusion is a mere condition, as those of splitting are.
        let (variables, own) = premise.opened(budget)?;
        let rest: Vec<_> =
            own.disjuncts().iter().filter(|it| !matrix.disjuncts().contains(it)).cloned().collect();
        if index > 0 && rest.len() == 1 {
            let unit = Term::junction(false, rest).all(&variables, budget)?;
            units.push([encoder.with_equation(&unit, 0)?, encoder.formula(&unit)?]);
        }
        for at in 0..own.disjuncts().len() {
            sides.push(encoder.with_equation(premise, at)?);
        }
    }
    for literal in matrix.disjuncts() {
        let (atom, value) = literal.unsigned();
        sides.push(Formula::junction(
            false,
            vec![encoder.has_value(atom, !value)?, encoder.formula(literal)?],
        ));
    }
    let replays = |premises: &[&Formula], links: &[Link], goal| {
        budget.spend(100)?;
        Ok(engine::replays(premises, links, goal, &budget.allow(engine::QUICK)).unwrap_or(false))
    };
    let link = |side, simplifies| Link { side: Some(side), simplifies };
    let rewriters: Vec<_> = given.iter().take(1).chain(units.iter().flatten()).collect();
    let rewrites = Vec::from_iter((1..rewriters.len()).map(|at| link(at, true)));
    let superposes = |main| sides.iter().try_any(|side| replays(&[main, side], &[link(1, false)], &goal));
    Ok(given.len() <= 2 && given.iter().try_any(superposes)?
        || !rewrites.is_empty() && replays(&rewriters, &rewrites, &closed)?)
}

/// An equation between two distinct objects is false.
fn distinctness<'a>(term: &Term<'a>, signature: &Signature) -> Option<Term<'a>> {
    let Node::Equal(sides) = term.node() else { return None };
    let is_object =
        |side: &Term| side.name().is_some_and(|it| it.starts_with('"') && signature.is_object(it));
    sides.iter().all(is_object).then(|| term.clone().signed(false))
}

/// A choice has its property if something has, and a description if just one thing has.
fn selection<'a>(term: &Term<'a>, budget: &Budget) -> Work<Option<Term<'a>>> {
    let Node::Apply([selector, predicate]) = term.node() else { return Ok(None) };
    let [some, other] = [(); 2].map(|()| Term::fresh(term.ty()));
    let holds = |it| predicate.apply(it, budget);
    let axiom = match selector.name() {
        Some(CHOICE) => holds(&some)?.implies(holds(term)?),
        Some(DESCRIPTION) => {
            let is_same = holds(&other)?.implies(Term::equal(other.clone(), some.clone(), budget)?);
            let is_unique =
                Term::junction(true, [holds(&some)?, is_same.all(std::slice::from_ref(&other), budget)?]);
            is_unique.implies(Term::equal(term.clone(), some.clone(), budget)?)
        }
        _ => return Ok(None),
    };
    axiom.all(&[some], budget).map(Some)
}

/// Whether the result is a Skolem form of the parent, in which the `constants` are the witnesses. `search` is
/// asked that of their encodings, with the symbols that stand for the constants.
pub(crate) fn skolemises<'a>(
    [parent, result]: [&Term<'a>; 2],
    constants: &[Term<'a>],
    signature: &mut Signature<'a>,
    budget: &Budget,
    search: impl Fn([&Formula; 2], &[Symbol], &Signature<'a>) -> Work<bool>,
) -> Work<bool> {
    // A witness may be a function, so some of a constant's arguments may not be what it depends on.
    let is_quantified = |ty| parent.subterms().any(|it| matches!(it.node(), Node::All(own, _) if own == ty));
    let arities = |constant: &Term<'a>| {
        let mut uses = FxHashMap::<usize, (usize, bool)>::default();
        for term in result.subterms() {
            let (head, args) = term.spine();
            if head == constant {
                let (count, fits) = uses.entry(args.len()).or_insert((0, is_quantified(term.ty())));
                *count += 1;
                *fits &= args.iter().all(|arg| matches!(arg.node(), Node::Bound(_)));
            }
        }
        let all = (0..uses.len()).filter(|arity| uses[arity] == (uses[&0].0, true));
        [all.clone().max(), all.min()].map(Option::unwrap_or_default)
    };
    let arities: Vec<_> = constants.iter().map(arities).collect();
    (0..2).filter(|&guess| guess == 0 || arities.iter().any(|[most, least]| most != least)).try_any(|guess| {
        let mut encoder = Encoder::new(signature, budget);
        encoder.arities = constants.iter().cloned().zip(arities.iter().map(|it| it[guess])).collect();
        let (parent, result) = (encoder.formula(parent)?, encoder.formula(result)?);
        // A constant that is also used with fewer arguments would have two meanings.
        let symbols = encoder.direct();
        Ok(symbols.len() == constants.len() && search([&parent, &result], &symbols, encoder.signature)?)
    })
}
