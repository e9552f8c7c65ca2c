//! A problem's formulae as the graph from which their axioms are ranked.

use super::lambda::{Node, Symbol, Term, Terms, Type};
use super::read::Input;
use crate::input::Role;
use crate::input::premises::MOST_FORMULAE;
use crate::input::premises::graph::{Builder, Graph, Head, number};
use crate::logic::{Junctor, Quantifier};

/// Of a larger problem, it has the axioms that come last.
pub(super) fn of(terms: &Terms, inputs: &[Input]) -> Graph {
    let (mut builder, first) = (Builder::default(), inputs.len().saturating_sub(2 * MOST_FORMULAE));
    for (index, input) in inputs.iter().enumerate().filter(|(at, it)| *at >= first || it.role != Role::Axiom)
    {
        // None stands for the negation of a premise.
        let mut waiting = vec![Some(input.formula)];
        let pieces = std::iter::from_fn(|| {
            Some(waiting.pop()?.map_or((Head::Not, 1), |term| piece(terms, term, &mut waiting)))
        });
        builder.add(index as u32, input.role, pieces);
    }
    builder.finish()
}

/// The outermost piece of a term. Its operands wait, the first on top.
fn piece(terms: &Terms, term: Term, waiting: &mut Vec<Option<Term>>) -> (Head, usize) {
    let mut operands = terms.arguments(term);
    let head = match (terms.node(terms.head(term)), &operands[..]) {
        (Node::Lambda(ty, body), _) => {
            operands = vec![body];
            Head::Binder(None, number(ty))
        }
        (Node::Constant(Symbol::IMPLIES, _), &[premise, conclusion]) => {
            waiting.extend([Some(conclusion), Some(premise), None]);
            return (Head::Junction(Junctor::Or), 2);
        }
        (Node::Constant(symbol @ (Symbol::FORALL | Symbol::EXISTS), _), &[predicate]) => {
            if let Node::Lambda(_, body) = terms.node(predicate) {
                operands = vec![body];
            }
            let quantifier = Quantifier::Forall.signed(symbol == Symbol::FORALL);
            Head::Binder(Some(quantifier), number(terms.ty(predicate)))
        }
        (Node::Constant(Symbol::NOT, _), [_]) => Head::Not,
        (Node::Constant(Symbol::AND, _), [_, _]) => Head::Junction(Junctor::And),
        (Node::Constant(Symbol::OR, _), [_, _]) => Head::Junction(Junctor::Or),
        (Node::Constant(Symbol::EQUAL, _), &[left, _]) if terms.ty(left) == Type::BOOLEAN => Head::Equivalent,
        (Node::Constant(Symbol::EQUAL, _), [_, _]) => Head::Equal,
        (Node::Constant(symbol, _), _) => Head::Symbol(number(symbol)),
        _ => Head::Variable,
    };
    waiting.extend(operands.iter().rev().copied().map(Some));
    (head, operands.len())
}
