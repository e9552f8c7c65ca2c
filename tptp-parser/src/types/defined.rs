//! The types of TPTP's own words and operators.
//!
//! Most are overloaded. Such a one takes from `arguments` the one that picks its instance, and gives the type
//! that is then left. Without that argument, its type is open.

use super::table::{Head, Type};
use super::{Checked, Checker, fault};
use crate::{Expr, ExprIter, Operator};

pub(super) fn defined_type(word: &str) -> Option<Type> {
    Some(match word {
        "$o" | "$oType" => Type::BOOL,
        "$i" | "$iType" => Type::INDIVIDUAL,
        "$int" => Type::INT,
        "$rat" => Type::RAT,
        "$real" => Type::REAL,
        "$tType" => Type::KIND,
        "$world" => Type::WORLD,
        _ => return None,
    })
}

impl Checker<'_> {
    pub(super) fn defined(
        &mut self,
        head: Expr<'_>,
        word: &str,
        arguments: &mut ExprIter<'_>,
        hint: Type,
    ) -> Checked {
        // How many numbers of one type it takes, and its result if that is not of their type.
        let (arity, result) = match word {
            "$less" | "$lesseq" | "$greater" | "$greatereq" => (2, Some(Type::BOOL)),
            "$is_int" | "$is_rat" => (1, Some(Type::BOOL)),
            "$to_int" => (1, Some(Type::INT)),
            "$to_rat" => (1, Some(Type::RAT)),
            "$to_real" => (1, Some(Type::REAL)),
            "$uminus" | "$abs" | "$floor" | "$ceiling" | "$truncate" | "$round" => (1, None),
            "$sum" | "$difference" | "$product" | "$quotient" => (2, None),
            "$quotient_e" | "$quotient_t" | "$quotient_f" => (2, None),
            "$remainder_e" | "$remainder_t" | "$remainder_f" => (2, None),
            _ => return self.not_arithmetic(head, word, arguments, hint),
        };
        let number = self.instance(arguments.clone().next(), Type::ANY)?;
        let result = match (word, number) {
            ("$quotient", Type::INT) => Type::RAT,
            _ => result.unwrap_or(number),
        };
        match arguments.next() {
            Some(first) if ![Type::INT, Type::RAT, Type::REAL, Type::ANY].contains(&number) => {
                Err(self.mismatch(first, number, "`$int`, `$rat` or `$real`"))
            }
            Some(_) => Ok(self.types.function(&[number; 2][1..arity], result)),
            None => Ok(self.types.function(&[number; 2][..arity], result)),
        }
    }

    fn not_arithmetic(
        &mut self,
        head: Expr<'_>,
        word: &str,
        arguments: &mut ExprIter<'_>,
        hint: Type,
    ) -> Checked {
        match word {
            "$ite" if arguments.len() < 2 => {
                Ok(self.types.function(&[Type::BOOL, Type::ANY, Type::ANY], Type::ANY))
            }
            "$ite" => {
                self.check_all(arguments.next(), Type::BOOL)?;
                let ty = self.instance(arguments.next(), hint)?;
                Ok(self.types.function(&[ty], ty))
            }
            "$distinct" if arguments.len() > 0 => {
                let ty = self.instance(arguments.next(), Type::ANY)?;
                self.check_all(arguments, ty).and(Ok(Type::BOOL))
            }
            // Vampire's, and not TPTP's.
            "$select" | "$store" if arguments.len() > 0 => {
                let array = self.instance(arguments.next(), Type::ANY)?;
                match self.types.shape(array) {
                    (Head::Base("$array"), &[index, element]) if word == "$select" => {
                        Ok(self.types.function(&[index], element))
                    }
                    (Head::Base("$array"), &[index, element]) => {
                        Ok(self.types.function(&[index, element], array))
                    }
                    _ => Err(fault(head, "needs an `$array` as its first argument")),
                }
            }
            "$distinct" | "$answer" => Ok(Type::ANY),
            "$local_world" => Ok(Type::WORLD),
            "$accessible_world" => Ok(self.types.function(&[Type::WORLD, Type::WORLD], Type::BOOL)),
            "$in_world" => Ok(self.types.function(&[Type::WORLD, Type::BOOL], Type::BOOL)),
            _ if defined_type(word).is_some() => Ok(Type::KIND),
            _ => Err(fault(head, "uses a `$` word that TPTP does not define")),
        }
    }

    pub(super) fn operator(&mut self, operator: Operator, arguments: &mut ExprIter<'_>) -> Checked {
        let is_quantifier = matches!(operator, Operator::Forall | Operator::Exists);
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual | Operator::TypedEqual);
        match operator {
            Operator::Not | Operator::Modal(_) => return Ok(self.types.function(&[Type::BOOL], Type::BOOL)),
            Operator::And | Operator::Or | Operator::Binary(_) => {
                return Ok(self.types.function(&[Type::BOOL; 2], Type::BOOL));
            }
            _ => {}
        }
        let takes_type = !matches!(operator, Operator::Equal | Operator::NotEqual);
        let Some(first) = arguments.next() else { return Ok(Type::ANY) };
        if takes_type && self.is_type(first) {
            let ty = self.denoted(first)?;
            let predicate = self.types.function(&[ty], Type::BOOL);
            return Ok(match () {
                () if is_equality => self.types.function(&[ty], predicate),
                () => self.types.function(&[predicate], if is_quantifier { Type::BOOL } else { ty }),
            });
        }
        // TH0 leaves the type argument out.
        let ty = self.infer_value(first, Type::ANY)?;
        match self.types.shape(ty) {
            _ if is_equality => Ok(self.types.function(&[ty], Type::BOOL)),
            (Head::Arrow, &[element, Type::BOOL]) => Ok(if is_quantifier { Type::BOOL } else { element }),
            _ if ty == Type::ANY => Ok(ty),
            _ => Err(self.mismatch(first, ty, "a type or a predicate")),
        }
    }

    fn instance(&mut self, argument: Option<Expr<'_>>, hint: Type) -> Checked {
        argument.map_or(Ok(Type::ANY), |argument| self.infer_value(argument, hint))
    }
}
