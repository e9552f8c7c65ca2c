//! The operators of the theories Core, Ints and Reals, and how they are written with [`Op`].

use super::scope::{Scope, wrong_count};
use super::sexpr::Sexpr;
use super::{Op, Sort, Term};
use crate::Error;
use crate::error::cite;

#[derive(Clone, Copy)]
pub(super) struct Operator {
    op: Op,
    form: Form,
    /// The sort of the arguments, unless they may have several.
    domain: Option<Sort>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Fixed(usize),
    /// Takes at least so many arguments as they are.
    Variadic(usize),
    LeftAssociative,
    Chainable,
    /// Chainable, with the sides swapped.
    Converse,
    Implication,
    Xor,
    Minus,
}

impl Operator {
    pub(super) fn named(name: &str) -> Option<Operator> {
        let (boolean, integer, real) = (Some(Sort::Bool), Some(Sort::Int), Some(Sort::Real));
        let (op, form, domain) = match name {
            "true" => (Op::Truth(true), Form::Fixed(0), boolean),
            "false" => (Op::Truth(false), Form::Fixed(0), boolean),
            "not" => (Op::Not, Form::Fixed(1), boolean),
            // The standard wants two arguments, but generated files have fewer.
            "and" => (Op::And, Form::Variadic(1), boolean),
            "or" => (Op::Or, Form::Variadic(1), boolean),
            "=>" | "implies" => (Op::Or, Form::Implication, boolean),
            "xor" => (Op::Equal, Form::Xor, boolean),
            "=" => (Op::Equal, Form::Chainable, None),
            "iff" => (Op::Equal, Form::Chainable, boolean),
            "distinct" => (Op::Distinct, Form::Variadic(2), None),
            "ite" => (Op::Ite, Form::Fixed(3), None),
            "<=" => (Op::AtMost, Form::Chainable, None),
            "<" => (Op::Less, Form::Chainable, None),
            ">=" => (Op::AtMost, Form::Converse, None),
            ">" => (Op::Less, Form::Converse, None),
            "+" => (Op::Add, Form::Variadic(1), None),
            "-" => (Op::Add, Form::Minus, None),
            "*" => (Op::Multiply, Form::Variadic(1), None),
            "/" => (Op::Divide, Form::LeftAssociative, real),
            "div" => (Op::Div, Form::LeftAssociative, integer),
            "mod" => (Op::Mod, Form::Fixed(2), integer),
            "abs" => (Op::Abs, Form::Fixed(1), None),
            "to_real" => (Op::ToReal, Form::Fixed(1), real),
            "to_int" => (Op::ToInt, Form::Fixed(1), real),
            "is_int" => (Op::IsInt, Form::Fixed(1), real),
            _ => return None,
        };
        Some(Operator { op, form, domain })
    }
}

impl Scope {
    /// The operator on the arguments, which are those of `call`.
    pub(super) fn operate(
        &mut self,
        name: &str,
        operator: Operator,
        arguments: &mut [Term],
        call: Sexpr,
    ) -> Result<Term, Error> {
        let Operator { op, form, .. } = operator;
        let (count, last) = (arguments.len(), arguments.len().saturating_sub(1));
        let least = match form {
            Form::Fixed(arity) if arity != count => return Err(call.error(wrong_count(name, arity, count))),
            Form::Fixed(least) | Form::Variadic(least) => least,
            Form::Minus => 1,
            _ => 2,
        };
        if count < least {
            return Err(call.error(format!("{} takes {least} or more arguments, not {count}", cite(name))));
        }
        let domain = self.domain(operator, arguments);
        for (position, argument) in arguments.iter_mut().enumerate() {
            let sort = if op == Op::Ite && position == 0 { Sort::Bool } else { domain };
            *argument = self.coerce(*argument, sort, || call.items().nth(position + 1).unwrap_or(call))?;
        }
        let result = match op {
            Op::Equal | Op::Distinct | Op::AtMost | Op::Less | Op::IsInt => Sort::Bool,
            Op::ToInt => Sort::Int,
            _ => domain,
        };
        let mut make = |op, arguments: &[Term]| self.terms.make(op, arguments, result);
        Ok(match form {
            Form::Fixed(_) if op == Op::ToReal => arguments[0],
            Form::Variadic(_) if op == Op::Distinct && count == 2 => {
                let equal = make(Op::Equal, arguments);
                make(Op::Not, &[equal])
            }
            Form::Fixed(_) | Form::Variadic(_) => make(op, arguments),
            Form::LeftAssociative => {
                arguments[1..].iter().fold(arguments[0], |left, &right| make(op, &[left, right]))
            }
            Form::Xor => arguments[1..].iter().fold(arguments[0], |left, &right| {
                let equal = make(op, &[left, right]);
                make(Op::Not, &[equal])
            }),
            Form::Chainable | Form::Converse => {
                for at in 0..last {
                    let (left, right) = (arguments[at], arguments[at + 1]);
                    arguments[at] =
                        make(op, &if form == Form::Converse { [right, left] } else { [left, right] });
                }
                if last == 1 { arguments[0] } else { make(Op::And, &arguments[..last]) }
            }
            Form::Implication => {
                arguments[..last].iter_mut().for_each(|premise| *premise = make(Op::Not, &[*premise]));
                make(op, arguments)
            }
            Form::Minus if count == 1 => make(Op::Negate, arguments),
            Form::Minus => {
                arguments[1..]
                    .iter_mut()
                    .for_each(|subtrahend| *subtrahend = make(Op::Negate, &[*subtrahend]));
                make(op, arguments)
            }
        })
    }

    /// The sort that the arguments must have, a condition aside.
    fn domain(&self, operator: Operator, arguments: &[Term]) -> Sort {
        operator.domain.unwrap_or_else(|| {
            let arguments = &arguments[usize::from(operator.op == Op::Ite)..];
            let first = self.terms.sort(arguments[0]);
            if first != Sort::Int && matches!(operator.op, Op::Equal | Op::Distinct | Op::Ite) {
                first
            } else if arguments.iter().any(|&it| self.terms.sort(it) == Sort::Real) {
                Sort::Real
            } else {
                Sort::Int
            }
        })
    }

    /// The term at this sort: an integer may stand for a real, as in the standard's mixed logics.
    pub(super) fn coerce<'a, 'b>(
        &mut self,
        term: Term,
        sort: Sort,
        source: impl FnOnce() -> Sexpr<'a, 'b>,
    ) -> Result<Term, Error> {
        match (self.terms.sort(term), sort) {
            (found, _) if found == sort => Ok(term),
            (Sort::Int, Sort::Real) => Ok(match self.terms.op(term) {
                numeral @ Op::Number(_) => self.terms.make(numeral, &[], sort),
                _ => self.terms.make(Op::ToReal, &[term], sort),
            }),
            (found, _) => {
                let [found, sort] = [found, sort].map(|sort| cite(self.terms.sort_name(sort)));
                Err(source().error(format!("expected a term of sort {sort}, found one of sort {found}")))
            }
        }
    }
}
