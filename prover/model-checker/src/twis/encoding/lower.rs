//! Terms as those of the SMT solver.

use formats::smtlib::{self, Declaration, Op, Sort, Term};

use super::Encoder;
use super::terms::{Bit, Gate, Sum};

impl Encoder<'_> {
    /// The solver's terms, the assertions, and the term of each variable.
    pub(in crate::twis) fn lower(&self) -> (smtlib::Terms, Vec<Term>, Vec<Term>) {
        let mut out = smtlib::Terms::default();
        let variables = Vec::from_iter(self.terms.variables.iter().map(|&(purpose, is_integer)| {
            let result = if is_integer { Sort::Int } else { Sort::Bool };
            let function = out.declare(Declaration { name: purpose.into(), arguments: Vec::new(), result });
            out.make(Op::Apply(function), &[], result)
        }));
        let signed = |out: &mut smtlib::Terms, gates: &[Term], bit: Bit| match gates[bit.gate()] {
            gate if bit.is_negated() => out.make(Op::Not, &[gate], Sort::Bool),
            gate => gate,
        };
        let mut gates = Vec::with_capacity(self.terms.gates.len());
        for gate in &self.terms.gates {
            let (op, operands) = match gate {
                Gate::Flag(variable) => (out.op(variables[*variable]), Vec::new()),
                Gate::All(bits) => (Op::And, bits.iter().map(|&bit| signed(&mut out, &gates, bit)).collect()),
                Gate::NotPositive(sum) => (Op::AtMost, sides(&mut out, &variables, sum)),
                Gate::Zero(sum) => (Op::Equal, sides(&mut out, &variables, sum)),
            };
            gates.push(out.make(op, &operands, Sort::Bool));
        }
        let assertions = self.terms.assertions.iter().map(|&bit| signed(&mut out, &gates, bit)).collect();
        (out, assertions, variables)
    }
}

/// The multiples of variables, and the constant taken to the other side.
fn sides(out: &mut smtlib::Terms, variables: &[Term], sum: &Sum) -> Vec<Term> {
    let parts = Vec::from_iter(sum.terms.iter().map(|(variable, factor)| {
        let factor = out.numeral(factor.to_big(), Sort::Int);
        out.make(Op::Multiply, &[factor, variables[*variable]], Sort::Int)
    }));
    vec![out.make(Op::Add, &parts, Sort::Int), out.numeral(-sum.constant.to_big(), Sort::Int)]
}
